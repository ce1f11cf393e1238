//! One pass over a task, a backup, a restore, a schedule, a role or a keyspace, as a pure function.
//!
//! Such a pass is a conversation: what is asked next depends on the last answer. `decide` maps the answers so far to
//! the next call, and the driver makes that call and asks again. A kind's code therefore reads from top to bottom, and
//! is run from the top each time: `Pass::ask` hands back an answer that is already there, or else ends the run with the
//! call.

use std::any::Any;
use std::fmt::Debug;
use std::slice;
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::Resource;
use kube::core::object::HasStatus;
use serde::Serialize;
use serde_json::json;

use super::calls::{Call, OwnCall, Replied, Reply};
use crate::api::stored_time;
use crate::model::{Reason, Settings};
use crate::plan::output::Notice;

/// After a status could not be written.
const RETRY: Duration = Duration::from_secs(5);

/// When to look again unless woken before. With `None`, only when woken.
pub type Recheck = Option<Duration>;

pub trait Decide:
    Resource<DynamicType = ()> + HasStatus<Status: Clone + Default + PartialEq + Serialize> + Sized
{
    fn pass(pass: &mut Pass<Self>) -> Decision<Recheck>;
}

pub enum Next {
    Call(Call),
    End(Recheck),
}

pub struct Answer {
    /// The error is a failure of the API server.
    pub value: Result<Replied, Halt>,
    pub received: Timestamp,
}

pub fn decide<K: Decide>(resource: &K, settings: &Settings, began: Timestamp, answers: &[Answer]) -> Next {
    let saved = resource.status().cloned();
    let status = saved.clone().unwrap_or_default();
    let mut pass = Pass {
        resource,
        settings,
        status,
        now: began,
        saved,
        holds_lock: false,
        answers: answers.iter(),
        next_call: None,
    };
    let recheck = K::pass(&mut pass).unwrap_or(Some(RETRY));
    pass.next_call.map_or(Next::End(recheck), Next::Call)
}

pub type Decision<T> = Result<T, Halt>;

/// Why the work has not succeeded.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// It is likely to go on by itself.
    Wait(Reason, String),
    /// It goes on once the user has done what the message says.
    Stuck(Reason, String),
    /// There is nothing to do until then.
    Until(Timestamp),
    /// A call to the API server failed, and the next pass makes it again.
    Retry(String),
    /// A call to a node or to Medusa failed, and is made again for a limited time.
    Failing(String),
    /// For good.
    Fail(String),
    /// An answer is yet to come. Whatever this run decides from here on is discarded.
    Unanswered,
}

impl Halt {
    pub fn describe(&self) -> (Reason, String) {
        match self {
            Self::Wait(reason, message) | Self::Stuck(reason, message) => (*reason, message.clone()),
            Self::Until(time) => (Reason::Scheduled, format!("Due at {time}")),
            Self::Retry(cause) | Self::Failing(cause) => (Reason::Retrying, cause.clone()),
            Self::Fail(cause) => (Reason::Failed, cause.clone()),
            Self::Unanswered => (Reason::Waiting, String::new()),
        }
    }
}

pub struct Pass<'a, K: Decide> {
    /// As it was when the pass began.
    pub resource: &'a K,
    pub settings: &'a Settings,
    /// The status to be.
    pub status: K::Status,
    /// When the last answer came.
    pub now: Timestamp,
    saved: Option<K::Status>,
    pub(super) holds_lock: bool,
    answers: slice::Iter<'a, Answer>,
    next_call: Option<Call>,
}

impl<K: Decide> Pass<'_, K> {
    pub fn ask<T: Any + Clone, C: Into<Call>>(&mut self, call: impl FnOnce(Reply<T>) -> C) -> Decision<T> {
        let Some(Answer { value, received }) = self.answers.next() else {
            self.next_call.get_or_insert_with(|| call(Reply::expected()).into());
            return Err(Halt::Unanswered);
        };
        self.now = *received;
        value.as_ref().map(Replied::read).map_err(Halt::clone)
    }

    pub fn has_unsaved_status(&self) -> bool {
        self.saved.as_ref() != Some(&self.status)
    }

    /// To be called before any step that must not be repeated. It lets go of the cluster's lock.
    pub fn save(&mut self) -> Decision<()> {
        if self.has_unsaved_status() {
            let status = self.status.clone();
            self.ask(|reply| OwnCall::SaveStatus(json!(status), reply))?;
            self.saved = Some(status);
        }
        if std::mem::take(&mut self.holds_lock) {
            self.ask(OwnCall::Unlock)?;
        }
        Ok(())
    }

    pub fn publish(&mut self, reason: Reason, message: String, warning: bool) -> Decision<()> {
        self.ask(|reply| OwnCall::Publish(Notice { reason, message, warning }, reply))
    }

    /// `now`, as status keeps it.
    pub fn time(&self) -> Time {
        stored_time(self.now)
    }

    /// Zero for a time in the future.
    pub fn since(&self, time: Timestamp) -> Duration {
        self.now.duration_since(time).try_into().unwrap_or_default()
    }

    /// Zero for a time in the past.
    pub fn until(&self, time: Timestamp) -> Duration {
        time.duration_since(self.now).try_into().unwrap_or_default()
    }
}
