//! Roles and keyspaces. What one has declared is written to its status before Cassandra is told.

mod claims;
pub mod forecast;
mod keyspace;
mod password;
mod role;
mod statements;
pub(super) mod target;

use std::sync::Arc;
use std::time::Duration;

use kube::ResourceExt;
use strum::{EnumString, IntoStaticStr};

use self::statements::Statement;
use self::target::Session;
use super::calls::{CqlCall, KubernetesCall, OwnCall, Reply};
use super::{Decide, Decision, Halt, Pass, Recheck};
use crate::api::{Condition, CqlStatus, CqlTarget, ExternalTarget, Problem, keys, non_empty};
use crate::model::cql::{Access, CqlError, check_target};
use crate::model::{ConditionType, Metadata, Reason};
use crate::plan::output::Finalizer;

/// Cassandra cannot be watched, and each look costs it a login.
const AT_REST: Duration = Duration::from_secs(60);

pub trait Declared: Decide + Send + Sync + 'static {
    /// "role" or "keyspace".
    const NOUN: &str;

    /// Its name in Cassandra.
    fn subject(&self) -> &str;
    fn target(&self) -> &CqlTarget;
    fn common(status: &mut Self::Status) -> &mut CqlStatus;
    fn recorded(&self) -> Option<&CqlStatus>;
    fn check(&self) -> std::result::Result<(), Problem>;
    /// For a resource whose datacenter is in another namespace.
    fn check_access(&self, access: &Access) -> std::result::Result<(), Problem>;
    /// The call that finds the resources of this kind which declare a name.
    fn declaring(subject: String, reply: Reply<Vec<Arc<Self>>>) -> KubernetesCall;

    /// Makes it what it is declared to be, or under `skip` only looks. Success carries a summary.
    fn sync(pass: &mut Pass<Self>, session: &Session) -> Decision<String>;
    fn remove(pass: &mut Pass<Self>, session: &Session) -> Decision<()>;

    /// The Secret that it reads besides those of its target.
    fn own_secret(&self) -> Option<String> {
        None
    }

    /// That of its datacenter, if that is not its own.
    fn foreign_namespace(&self) -> Option<&str> {
        let named = non_empty(&self.target().datacenter.as_ref()?.namespace);
        named.filter(|name| Some(*name) != self.meta().namespace.as_deref())
    }

    fn is_ready(&self) -> bool {
        self.recorded().is_some_and(|status| status.conditions.iter().any(|ready| ready.is_true()))
    }

    /// Whether it names the Secret.
    fn reads(&self, secret: &str) -> bool {
        let CqlTarget { datacenter, external } = self.target();
        let named = |external: &ExternalTarget| {
            external.credentials_secret.as_deref() == Some(secret)
                || external.tls.iter().any(|tls| tls.secret == secret)
        };
        self.own_secret().as_deref() == Some(secret)
            || external.as_ref().is_some_and(named)
            || datacenter.iter().flat_map(|it| &it.tls).any(|tls| tls.secret == secret)
    }

    fn is_deleted(&self) -> bool {
        self.meta().deletion_timestamp.is_some()
    }

    fn only_observes(&self) -> bool {
        self.meta().annotation(keys::RECONCILIATION_POLICY) == Some("skip")
    }
}

/// Whether it was there before the resource.
#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr)]
enum Origin {
    Created,
    Adopted,
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Stuck(Reason::InvalidSpec, problem.to_string())
    }
}

impl From<CqlError> for Halt {
    fn from(error: CqlError) -> Self {
        Self::Stuck(Reason::CqlFailed, format!("Cassandra could not be read: {}", explain(&error)))
    }
}

pub fn pass<K: Declared>(pass: &mut Pass<K>) -> Decision<Recheck> {
    let resource = pass.resource;
    let drops = resource.meta().annotation(keys::RESOURCE_POLICY) == Some("delete") && !resource.only_observes();
    let has_finalizer = resource.finalizers().iter().any(|name| name == keys::FINALIZER);
    let set_finalizer = |pass: &mut Pass<K>, is_wanted: bool| {
        let change = if is_wanted { Finalizer::Add } else { Finalizer::Remove };
        if is_wanted != has_finalizer {
            pass.ask(|reply| OwnCall::SetFinalizer(change, reply))?;
        }
        Ok(Some(AT_REST))
    };
    if resource.is_deleted() && !(drops && has_finalizer && K::common(&mut pass.status).origin.is_some()) {
        return set_finalizer(pass, false);
    }
    set_finalizer(pass, drops)?;
    let outcome = advance(pass);
    match &outcome {
        Ok(_) if resource.is_deleted() => return set_finalizer(pass, false),
        // It is not this resource's to drop, or has gone with its datacenter.
        Err(Halt::Stuck(
            Reason::ClaimedByAnother | Reason::TargetMissing | Reason::NotAllowed | Reason::ReservedRole,
            cause,
        )) if resource.is_deleted() => {
            pass.publish(Reason::NotDropped, format!("The {} is not dropped: {cause}", K::NOUN), true)?;
            return set_finalizer(pass, false);
        }
        _ => conclude(pass, &outcome)?,
    }
    let since = K::common(&mut pass.status).conditions.first().and_then(|ready| ready.last_transition_time.clone());
    let ailing = since.map_or(AT_REST, |time| pass.since(time.0));
    Ok(Some(if outcome.is_ok() { AT_REST } else { (ailing / 4).clamp(Duration::from_secs(1), AT_REST) }))
}

fn advance<K: Declared>(pass: &mut Pass<K>) -> Decision<String> {
    let resource = pass.resource;
    resource.check()?;
    check_target(resource.target())?;
    claims::check(pass, None)?;
    let session = target::connect(pass)?;
    let common = K::common(&mut pass.status).clone();
    if common.cluster.is_some_and(|known| !session.topology.is(&known)) {
        // What was declared in another cluster must not be taken away in this one.
        pass.status = Default::default();
        K::common(&mut pass.status).conditions = common.conditions;
    }
    K::common(&mut pass.status).cluster = Some(session.topology.identity());
    claims::check(pass, Some(&session.topology))?;
    if !resource.is_deleted() {
        return K::sync(pass, &session);
    }
    if K::common(&mut pass.status).origin.is_some() {
        K::remove(pass, &session)?;
    }
    Ok(String::new())
}

fn conclude<K: Declared>(pass: &mut Pass<K>, outcome: &Decision<String>) -> Decision<()> {
    let (reason, mut message) =
        outcome.as_ref().map_or_else(Halt::describe, |summary| (Reason::Ready, summary.clone()));
    if pass.resource.is_deleted() {
        message += &format!(". To keep the {}, remove the annotation {}", K::NOUN, keys::RESOURCE_POLICY);
    }
    let (generation, now, common) = (pass.resource.meta().generation, pass.time(), K::common(&mut pass.status));
    let is_news = common.conditions.iter().all(|ready| ready.message != message);
    Condition::new(ConditionType::Ready, outcome.is_ok(), reason, &message, generation)
        .put(&mut common.conditions, now);
    common.observed_generation = generation;
    pass.save()?;
    if is_news {
        pass.publish(reason, message, matches!(outcome, Err(Halt::Stuck(..))))?;
    }
    Ok(())
}

/// Saves the status, and runs each statement even if Cassandra refuses an earlier one.
fn execute<K: Declared>(pass: &mut Pass<K>, statements: &[Statement]) -> Decision<()> {
    let Some(first) = statements.first() else { return Ok(()) };
    if pass.resource.only_observes() {
        let remedy = format!("remove the annotation {} to have that done", keys::RECONCILIATION_POLICY);
        return Err(Halt::Wait(
            Reason::Paused,
            format!("It differs from the spec, first by {}; {remedy}", first.shown),
        ));
    }
    pass.save()?;
    let mut outcome = Ok(());
    for statement in statements {
        let Err(error) = pass.ask(|reply| CqlCall::Run(statement.cql(), reply))? else {
            pass.publish(Reason::RanStatement, statement.shown.clone(), false)?;
            continue;
        };
        let cause = if statement.is_secret() && error.is_syntax() { "a syntax error".into() } else { explain(&error) };
        outcome = outcome.and(Err(Halt::Stuck(Reason::CqlFailed, format!("{} failed: {cause}", statement.shown))));
        if !matches!(error, CqlError::Refused { .. }) {
            break;
        }
    }
    outcome
}

fn explain(error: &CqlError) -> String {
    let remedy = if error.is_unauthorized() { "; give that right to the login in credentialsSecret" } else { "" };
    format!("{error}{remedy}")
}

fn origin(status: &CqlStatus) -> Option<Origin> {
    status.origin.as_ref()?.parse().ok()
}

/// Records whether it was there before. To be called before it is created.
fn note_origin<K: Declared>(pass: &mut Pass<K>, exists: bool) {
    let status = K::common(&mut pass.status);
    if !pass.resource.only_observes() {
        let origin = if exists { origin(status).unwrap_or(Origin::Adopted) } else { Origin::Created };
        status.origin = Some(<&str>::from(origin).into());
    }
}
