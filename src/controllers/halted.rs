//! Saying in status that an object's reconcile cannot run, so that an earlier `Ready` does not stand.

use k8s_openapi::jiff::Timestamp;
use kube::Resource;
use serde_json::json;

use super::context::Context;
use super::{events, operations};
use crate::api::{
    CassandraKeyspace, CassandraRole, CassandraTask, Condition, Manifest, MedusaBackupJob, MedusaBackupSchedule,
    MedusaBackupVerification, MedusaRestoreJob, MedusaTask, ScheduledTask, stored_time,
};
use crate::clients::kubernetes::{Kind, Result};
use crate::model::{ConditionType, HasConditions};
use crate::plan::output::Notice;

pub trait Reconciled: Kind {
    /// Writes the notice to status. Returns whether status had not said so before.
    fn record_halt(&self, context: &Context, notice: &Notice) -> impl Future<Output = Result<bool>> + Send;
}

/// In status, and once in an event.
pub async fn report<K: Reconciled>(object: &K, context: &Context, notice: &Notice) -> Result<()> {
    if object.record_halt(context, notice).await? {
        events::publish(context.namespace(object), object.object_ref(&()), notice).await;
    }
    Ok(())
}

impl Reconciled for Manifest {
    async fn record_halt(&self, context: &Context, notice: &Notice) -> Result<bool> {
        let (mut status, now) = (self.status.clone(), stored_time(Timestamp::now()));
        // Before a takeover, the rest of status is cass-operator's.
        let (kind, generation) = if status.is_true(ConditionType::Managed) {
            status.cassandra_operator_progress = Some("Updating".into());
            (ConditionType::Ready, self.meta().generation)
        } else {
            (ConditionType::Managed, None)
        };
        Condition::new(kind, false, notice.reason, &notice.message, generation).put(&mut status.conditions, now);
        context.shared.metrics.describe(self, &status, &[]);
        let is_news = status != self.status;
        if is_news {
            context.namespace(self).replace(self, "/status", &json!(status)).await?;
        }
        Ok(is_news)
    }
}

macro_rules! reconciled {
    ($($job:ty => $condition:ident),*; $($declared:ty),*) => {
        $(impl Reconciled for $job {
            async fn record_halt(&self, context: &Context, notice: &Notice) -> Result<bool> {
                if operations::is_left_to_cass_operator(self, context).await {
                    return Ok(false);
                }
                set_false(self, ConditionType::$condition, context, notice).await
            }
        })*
        $(impl Reconciled for $declared {
            async fn record_halt(&self, context: &Context, notice: &Notice) -> Result<bool> {
                set_false(self, ConditionType::Ready, context, notice).await
            }
        })*
    };
}

reconciled!(
    CassandraTask => Complete, MedusaBackupJob => Complete, MedusaRestoreJob => Complete,
    MedusaTask => Complete, MedusaBackupVerification => Complete, ScheduledTask => Ready, MedusaBackupSchedule => Ready;
    CassandraRole, CassandraKeyspace
);

/// Only the conditions are written, since the rest of a stand-in's status is not what is stored.
async fn set_false<K: Kind + HasConditions>(
    object: &K,
    kind: ConditionType,
    context: &Context,
    notice: &Notice,
) -> Result<bool> {
    let stored = object.conditions();
    // How a job ended stays on record.
    if object.ending().is_some() {
        return Ok(false);
    }
    // A task that cass-operator began is known by conditions without a generation.
    let generation = object.meta().generation.filter(|_| stored.iter().any(|it| it.observed_generation.is_some()));
    let mut conditions = stored.to_vec();
    Condition::new(kind, false, notice.reason, &notice.message, generation)
        .put(&mut conditions, stored_time(Timestamp::now()));
    if conditions != stored {
        context.namespace(object).merge_status(object, json!({"conditions": conditions})).await?;
    }
    Ok(conditions != stored)
}
