//! A place in the way of an operator's calls, where a test can lose, spoil or delay them.

use std::future::pending;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use hyper::body::Bytes;
use hyper::{Method, Request, Response};
use tokio::sync::watch;

/// A call to the API server, or to the management API.
#[derive(Clone, Debug)]
pub struct Call {
    pub method: Method,
    pub path: String,
    /// The pod, for a call to a node.
    pub node: Option<String>,
}

#[derive(Clone)]
pub enum Treatment {
    Pass,
    /// It has no effect, and is never answered.
    LoseCall,
    /// It takes effect, and is never answered.
    LoseAnswer,
    /// It has no effect, and gets this status and body.
    Refuse(u16, Bytes),
    /// It takes effect, and gets this status and body.
    Spoil(u16, Bytes),
    /// It passes once the rule is replaced.
    Delay,
}

type Rule = Box<dyn FnMut(&Call) -> Treatment + Send>;

/// Lets everything pass until it is given a rule.
#[derive(Clone, Default)]
pub struct Tap(Arc<Shared>);

#[derive(Default)]
struct Shared {
    rule: Mutex<Option<Rule>>,
    replaced: watch::Sender<()>,
    caught: watch::Sender<Vec<Call>>,
}

impl Call {
    pub(crate) fn of<B>(request: &Request<B>, node: Option<&str>) -> Self {
        Self { method: request.method().clone(), path: request.uri().path().into(), node: node.map(Into::into) }
    }
}

impl Tap {
    pub fn set(&self, rule: impl FnMut(&Call) -> Treatment + Send + 'static) {
        *self.0.rule.lock().expect("a rule has panicked") = Some(Box::new(rule));
        self.0.caught.send_replace(vec![]);
        self.0.replaced.send_replace(());
    }

    pub fn clear(&self) {
        self.set(|_| Treatment::Pass);
    }

    /// The calls that the present rule has not let pass. One that is to take effect is listed when it has.
    pub fn caught(&self) -> Vec<Call> {
        self.0.caught.borrow().clone()
    }

    pub(crate) async fn handle<B: From<Bytes>>(
        &self,
        call: Call,
        forward: impl Future<Output = Result<Response<B>>>,
    ) -> Result<Response<B>> {
        let mut replaced = self.0.replaced.subscribe();
        let rule = |rule: &mut Rule| rule(&call);
        let treatment = self.0.rule.lock().expect("a rule has panicked").as_mut().map_or(Treatment::Pass, rule);
        let catch = || self.0.caught.send_modify(|caught| caught.push(call));
        match treatment {
            Treatment::Pass => return forward.await,
            Treatment::Delay => {
                catch();
                replaced.changed().await?;
                return forward.await;
            }
            Treatment::LoseAnswer | Treatment::Spoil(..) => drop(forward.await),
            Treatment::LoseCall | Treatment::Refuse(..) => {}
        }
        catch();
        match treatment {
            Treatment::Refuse(status, body) | Treatment::Spoil(status, body) => {
                Ok(Response::builder().status(status).body(body.into())?)
            }
            _ => pending().await,
        }
    }
}
