//! The controllers of roles and keyspaces. What one has declared is written to its status before Cassandra is told.

mod claims;
mod keyspace;
mod password;
mod role;
mod target;

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use kube::ResourceExt;
use kube::core::object::HasStatus;
use serde::Serialize;
use serde_json::json;

use self::target::Session;
use super::context::Context;
use super::watches::Recheck;
use super::{events, jobs};
use crate::api::{Condition, CqlStatus, CqlTarget, Problem, keys, stored_time};
use crate::clients::cql;
use crate::clients::kubernetes::{Error, Kind, Namespace, Result, finalizers};
use crate::model::Metadata;
use crate::model::cql::check_target;
use crate::plan::operations::cql::Statement;
use crate::plan::output::Notice;

pub use claims::Claims;

/// Cassandra cannot be watched, and each look costs it a login.
const AT_REST: Duration = Duration::from_secs(60);
const CREATED: &str = "Created";
const ADOPTED: &str = "Adopted";

/// Why a resource is not Ready.
pub enum Halt {
    /// It is likely to pass by itself.
    Wait(&'static str, String),
    Stuck(&'static str, String),
    Error(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Stuck("InvalidSpec", problem.to_string())
    }
}

impl From<cql::Error> for Halt {
    fn from(error: cql::Error) -> Self {
        Self::Stuck("CqlFailed", format!("Cassandra could not be read: {}", explain(&error)))
    }
}

fn explain(error: &cql::Error) -> String {
    let remedy = if error.is_unauthorized() { "; give that right to the login in credentialsSecret" } else { "" };
    format!("{error}{remedy}")
}

pub type Step<T> = std::result::Result<T, Halt>;

pub trait Declared: Kind + HasStatus<Status: Clone + Default + PartialEq + Serialize + Send + Sync> {
    /// "role" or "keyspace".
    const NOUN: &str;

    /// Its name in Cassandra.
    fn subject(&self) -> &str;
    fn target(&self) -> &CqlTarget;
    fn common(status: &mut Self::Status) -> &mut CqlStatus;
    fn recorded(&self) -> Option<&CqlStatus>;
    fn check(&self) -> std::result::Result<(), Problem>;
    fn claims(claims: &Claims) -> &claims::Stores<Self>;

    /// Makes it what it is declared to be, or under `skip` only looks. Success carries a summary.
    fn sync(run: &mut Run<Self>, session: &mut Session) -> impl Future<Output = Step<String>> + Send;
    fn remove(run: &mut Run<Self>, session: &mut Session) -> impl Future<Output = Step<()>> + Send;

    /// The Secret that it reads besides those of its target.
    fn own_secret(&self) -> Option<String> {
        None
    }

    fn is_ready(&self) -> bool {
        self.recorded().is_some_and(|status| status.conditions.iter().any(|ready| ready.status == "True"))
    }

    /// Whether it names the Secret.
    fn reads(&self, secret: &str) -> bool {
        let CqlTarget { datacenter, external } = self.target();
        let named = |external: &crate::api::ExternalTarget| {
            external.credentials_secret.as_deref() == Some(secret)
                || external.tls.iter().any(|tls| tls.secret == secret)
        };
        self.own_secret().as_deref() == Some(secret)
            || external.as_ref().is_some_and(named)
            || datacenter.iter().flat_map(|it| &it.tls).any(|tls| tls.secret == secret)
    }

    fn only_observes(&self) -> bool {
        self.meta().annotation(keys::RECONCILIATION_POLICY) == Some("skip")
    }
}

/// One pass over a resource.
pub struct Run<K: Declared> {
    context: Arc<Context>,
    resource: K,
    /// The status to be.
    status: K::Status,
}

impl<K: Declared> Run<K> {
    fn namespace(&self) -> Namespace<'_> {
        self.context.namespace(&self.resource)
    }

    async fn save(&mut self) -> Result<()> {
        if self.resource.status() != Some(&self.status) {
            self.resource = self.namespace().replace(&self.resource, "/status", &json!(self.status)).await?;
        }
        Ok(())
    }

    async fn tell(&self, reason: &'static str, message: String, warning: bool) {
        events::publish(self.namespace(), self.resource.object_ref(&()), &Notice { reason, message, warning }).await;
    }

    /// Saves the status, and runs each statement even if Cassandra refuses an earlier one.
    async fn execute(&mut self, session: &mut Session, statements: &[Statement]) -> Step<()> {
        if let Some(first) = statements.first().filter(|_| self.resource.only_observes()) {
            let remedy = format!("remove the annotation {} to have that done", keys::RECONCILIATION_POLICY);
            return Err(Halt::Wait("Paused", format!("It differs from the spec, first by {}; {remedy}", first.shown)));
        }
        if !statements.is_empty() {
            self.save().await?;
        }
        let mut outcome = Ok(());
        for statement in statements {
            let Err(error) = session.connection.run(&statement.cql()).await else {
                self.tell("RanStatement", statement.shown.clone(), false).await;
                continue;
            };
            let cause =
                if statement.is_secret() && error.is_syntax() { "a syntax error".into() } else { explain(&error) };
            outcome = outcome.and(Err(Halt::Stuck("CqlFailed", format!("{} failed: {cause}", statement.shown))));
            if !matches!(error, cql::Error::Refused { .. }) {
                break;
            }
        }
        outcome
    }

    /// Records whether it was there before. To be called before it is created.
    fn note_origin(&mut self, exists: bool) {
        let origin = &mut K::common(&mut self.status).origin;
        match exists {
            _ if self.resource.only_observes() => {}
            true => _ = origin.get_or_insert(ADOPTED.into()),
            false => *origin = Some(CREATED.into()),
        }
    }

    async fn advance(&mut self) -> Step<String> {
        self.resource.check()?;
        check_target(self.resource.target())?;
        claims::check(&self.context, &self.resource, None)?;
        let mut session = target::connect(&self.context, self.namespace(), self.resource.target()).await?;
        let common = K::common(&mut self.status).clone();
        if common.cluster.is_some_and(|known| !session.topology.is(&known)) {
            // What was declared in another cluster must not be taken away in this one.
            self.status = Default::default();
            K::common(&mut self.status).conditions = common.conditions;
        }
        K::common(&mut self.status).cluster = Some(session.topology.identity());
        claims::check(&self.context, &self.resource, Some(&session.topology))?;
        if self.resource.meta().deletion_timestamp.is_none() {
            return K::sync(self, &mut session).await;
        }
        if K::common(&mut self.status).origin.is_some() {
            K::remove(self, &mut session).await?;
        }
        Ok(String::new())
    }

    async fn conclude(&mut self, outcome: &Step<String>) -> Result<()> {
        let (reason, mut message) = match outcome {
            Ok(summary) => ("Ready", summary.clone()),
            Err(Halt::Wait(reason, message) | Halt::Stuck(reason, message)) => (*reason, message.clone()),
            Err(Halt::Error(error)) => ("Retrying", error.to_string()),
        };
        if self.resource.meta().deletion_timestamp.is_some() {
            message += &format!(". To keep the {}, remove the annotation {}", K::NOUN, keys::RESOURCE_POLICY);
        }
        let (common, generation) = (K::common(&mut self.status), self.resource.meta().generation);
        let is_news = common.conditions.iter().all(|ready| ready.message != message);
        Condition::new("Ready", outcome.is_ok(), reason, &message, generation)
            .put(&mut common.conditions, stored_time(Timestamp::now()));
        common.observed_generation = generation;
        self.save().await?;
        if is_news {
            self.tell(reason, message, matches!(outcome, Err(Halt::Stuck(..)))).await;
        }
        Ok(())
    }

    async fn set_finalizer(&mut self, wanted: bool) -> Result<()> {
        if wanted != self.resource.finalizers().iter().any(|name| name == keys::FINALIZER) {
            self.resource = self.namespace().edit(&self.resource, vec![finalizers(&self.resource, wanted)]).await?;
        }
        Ok(())
    }
}

#[tracing::instrument(skip_all, fields(namespace = cached.namespace(), kind = &*K::kind(&()), name = cached.name_any()))]
pub async fn reconcile<K: Declared>(cached: Arc<K>, context: Arc<Context>) -> Recheck {
    match Box::pin(pass(&*cached, context)).await {
        Ok(delay) => Some(delay),
        Err(Error::Outdated) => Some(Duration::from_millis(200)),
        Err(error) => {
            tracing::warn!(%error, "reconciling failed");
            Some(Duration::from_secs(5))
        }
    }
}

/// Returns when to look again.
async fn pass<K: Declared>(cached: &K, context: Arc<Context>) -> Result<Duration> {
    // One at a time for each target, since Cassandra spends a tenth of a second on every login.
    let _turn = context.lock(cached.namespace().unwrap_or_default(), json!(cached.target()).to_string()).await;
    let Some(resource) = context.namespace(cached).get::<K>(&cached.name_any()).await? else { return Ok(AT_REST) };
    let drops = resource.meta().annotation(keys::RESOURCE_POLICY) == Some("delete") && !resource.only_observes();
    let mut run = Run { context, status: resource.status().cloned().unwrap_or_default(), resource };
    let is_deleted = run.resource.meta().deletion_timestamp.is_some();
    let has_finalizer = run.resource.finalizers().iter().any(|name| name == keys::FINALIZER);
    if is_deleted && !(drops && has_finalizer && K::common(&mut run.status).origin.is_some()) {
        return run.set_finalizer(false).await.map(|()| AT_REST);
    }
    run.set_finalizer(drops).await?;

    let outcome = run.advance().await;
    match &outcome {
        Err(Halt::Error(Error::Outdated)) => return Err(Error::Outdated),
        Ok(_) if is_deleted => return run.set_finalizer(false).await.map(|()| AT_REST),
        // It is not this resource's to drop, or has gone with its datacenter.
        Err(Halt::Stuck(claims::CLAIMED | target::MISSING | role::OWN_LOGIN, cause)) if is_deleted => {
            run.tell("NotDropped", format!("The {} is not dropped: {cause}", K::NOUN), true).await;
            return run.set_finalizer(false).await.map(|()| AT_REST);
        }
        _ => run.conclude(&outcome).await?,
    }
    let since = K::common(&mut run.status).conditions.first().and_then(|ready| ready.last_transition_time.as_ref());
    let ailing = since.map_or(AT_REST, jobs::age);
    Ok(if outcome.is_ok() { AT_REST } else { (ailing / 4).clamp(Duration::from_secs(1), AT_REST) })
}
