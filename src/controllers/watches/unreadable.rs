//! Telling the user of each unreadable object that a watch brings.

use std::collections::HashMap;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::future::BoxFuture;
use k8s_openapi::api::core::v1::ObjectReference;
use kube::runtime::watcher::Event;
use kube::{Client, ResourceExt};
use tracing::Instrument;

use crate::api::unreadable;
use crate::clients::kubernetes::{Error, Kind, Namespace};
use crate::controllers::context::Context;
use crate::controllers::events;
use crate::controllers::halted::Reconciled;
use crate::model::Reason;
use crate::plan::operations::Recheck;
use crate::plan::output::Notice;

/// A write of status can fail, or be left out while cass-operator serves the namespace.
const RECHECK: Duration = Duration::from_secs(60);

/// `None` if the object is readable.
pub fn notice(object: &impl Kind) -> Option<Notice> {
    let message = unreadable::problem(object.meta())?.to_string();
    Some(Notice { reason: Reason::Unreadable, message, warning: true })
}

/// Takes the place of the object's reconcile.
pub async fn record(object: &impl Reconciled, context: &Context, notice: Notice) -> Recheck {
    match object.record_halt(context, &notice).await {
        Ok(_) => {}
        Err(Error::Outdated) => return Some(Duration::from_secs(1)),
        Err(error) => tracing::warn!(%error, name = object.name_any(), "cannot write the status"),
    }
    Some(RECHECK)
}

/// Each watch has a clone.
#[derive(Clone)]
pub struct Warnings {
    outbox: UnboundedSender<(ObjectReference, Notice)>,
    /// By UID.
    told: HashMap<Option<String>, Notice>,
}

/// The future publishes the warnings as events. They wait until it runs, since only the leader writes.
pub fn warnings(client: Client) -> (Warnings, BoxFuture<'static, ()>) {
    let (outbox, mut pending) = unbounded::<(ObjectReference, Notice)>();
    let publisher = async move {
        while let Some((object, notice)) = pending.next().await {
            let namespace = object.namespace.clone().unwrap_or_default();
            let span = tracing::warn_span!("watch", namespace, kind = object.kind, name = object.name);
            events::publish(Namespace { client: &client, name: &namespace }, object, &notice).instrument(span).await;
        }
    };
    (Warnings { outbox, told: HashMap::new() }, Box::pin(publisher))
}

impl Warnings {
    pub fn follow<K: Kind>(&mut self, event: &Event<K>) {
        let (Event::Apply(object) | Event::InitApply(object) | Event::Delete(object)) = event else { return };
        let before = self.told.remove(&object.meta().uid);
        if let Some(notice) = notice(object).filter(|_| !matches!(event, Event::Delete(_))) {
            if before.as_ref() != Some(&notice) {
                _ = self.outbox.unbounded_send((object.object_ref(&()), notice.clone()));
            }
            self.told.insert(object.uid(), notice);
        }
    }
}
