//! Writing the record, as a patch of an object's metadata.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::*;
use crate::api::keys;
use crate::model::ring::token_list;
use crate::model::{MetadataPatch, Names};

/// Each writes what the method of `Record` with the same name reads. `None` removes it.
impl MetadataPatch {
    pub fn host_id(self, id: Option<&str>) -> Self {
        self.annotation(HOST_ID, id)
    }

    pub fn lost_member(self, member: Option<&str>) -> Self {
        self.annotation(LOST_MEMBER, member)
    }

    pub fn pod(self, name: Option<&str>) -> Self {
        self.annotation(POD, name)
    }

    pub fn repair_task(self, name: Option<&str>) -> Self {
        self.annotation(REPAIR_TASK, name)
    }

    pub fn restore_key(self, key: Option<&str>) -> Self {
        self.annotation(RESTORE_KEY, key)
    }

    pub fn served_restore(self, key: Option<&str>) -> Self {
        self.annotation(SERVED_RESTORE, key)
    }

    pub fn server_version(self, version: Option<&str>) -> Self {
        self.annotation(SERVER_VERSION, version)
    }

    pub fn start_refused(self, cause: Option<&str>) -> Self {
        self.annotation(START_REFUSED, cause)
    }

    pub fn ring_address(self, address: Option<IpAddr>) -> Self {
        self.annotation(RING_ADDRESS, address.map(|it| it.to_string()).as_deref())
    }

    pub fn joining_from(self, address: Option<IpAddr>) -> Self {
        self.annotation(JOINING_FROM, address.map(|it| it.to_string()).as_deref())
    }

    pub fn leaving(self, stage: Leaving) -> Self {
        self.annotation(LEAVING, Some(stage.into()))
    }

    /// The names describe the data, so a spec that disagrees does not overwrite those that are `recorded`.
    pub fn names(self, names: &Names, recorded: Record) -> Self {
        let all = [(CLUSTER_NAME, &names.cluster), (DATACENTER_NAME, &names.datacenter), (NAME_STEM, &names.stem)];
        all.into_iter().fold(self, |patch, (key, name)| patch.annotation(key, recorded.get(key).or(Some(name))))
    }

    pub fn served_jobs(self, keys: &BTreeSet<String>) -> Self {
        let list = joined(keys.iter().map(String::as_str));
        self.annotation(SERVED_JOBS, (!keys.is_empty()).then_some(&list))
    }

    pub fn tokens(self, Tokens { count, series: (major, minor) }: Tokens) -> Self {
        self.annotation(TOKENS, Some(&format!("{count} {major}.{minor}")))
    }

    pub fn planned_tokens(self, tokens: &[i64]) -> Self {
        self.annotation(PLANNED_TOKENS, (!tokens.is_empty()).then_some(&token_list(tokens)))
    }

    pub fn upgrade(self, upgrade: Option<&Upgrade>) -> Self {
        self.annotation(UPGRADE, upgrade.map(|it| upgrade_stamp(it).1).as_deref())
    }

    pub fn upgrade_snapshot(self, is_held: bool) -> Self {
        self.annotation(UPGRADE_SNAPSHOT, is_held.then_some("true"))
    }

    pub fn node_state(self, state: NodeState) -> Self {
        self.label(keys::NODE_STATE, Some(state.into()))
    }

    pub fn launched_at_restart(self, count: i32) -> Self {
        self.annotation(LAUNCHED_AT_RESTART, Some(&count.to_string()))
    }

    pub fn decommission_job(self, job: DecommissionJob) -> Self {
        self.annotation(DECOMMISSION_JOB, Some(&with_times(job.id.into(), [job.began.or(job.failed), job.failed])))
    }

    pub fn join_idle(self, idle: Option<JoinIdle>) -> Self {
        let text = idle.map(|it| with_times(it.signs.to_string(), [Some(it.since), it.overdue]));
        self.annotation(JOIN_IDLE, text.as_deref())
    }

    pub fn down(self, cause: Option<Down>) -> Self {
        let text = |cause| match cause {
            Down::Stranded => "stranded".into(),
            Down::Restarted(pod) => format!("restarted {pod}"),
        };
        self.annotation(DOWN, cause.map(text).as_deref())
    }

    pub fn rebuild(self, state: Option<Rebuild>) -> Self {
        let text = |state| match state {
            Rebuild::Pending => "pending".into(),
            Rebuild::Streamed(request) => format!("streamed {request}"),
            Rebuild::Finished => "finished".into(),
        };
        self.annotation(REBUILD, state.map(text).as_deref())
    }

    pub fn metadata_refused(self, is_refused: bool) -> Self {
        self.annotation(METADATA_REFUSED, is_refused.then_some("true"))
    }

    pub fn stream_reset(self, state: Option<StreamReset>) -> Self {
        self.annotation(STREAM_RESET, state.map(Into::into))
    }

    pub fn rendering_digest(self, digest: Option<&str>) -> Self {
        self.annotation(RENDERING_DIGEST, digest)
    }

    /// Nothing reads it. Any change to a pod that is not Ready has the kubelet probe it at once.
    pub fn answered(self, is_unready: bool) -> Self {
        self.annotation(ANSWERED, is_unready.then_some("true"))
    }

    pub fn cleanup_job(self, id: Option<&str>) -> Self {
        self.annotation(CLEANUP_JOB, id)
    }

    pub fn logs_queries(self) -> Self {
        self.annotation(LOGS_QUERIES, Some("true"))
    }

    pub fn managed_labels<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> Self {
        self.annotation(MANAGED_LABELS, Some(&joined(keys)))
    }

    pub fn managed_annotations<'k>(self, keys: impl IntoIterator<Item = &'k str>) -> Self {
        self.annotation(MANAGED_ANNOTATIONS, Some(&joined(keys)))
    }
}

fn with_times(word: String, times: [Option<Timestamp>; 2]) -> String {
    times.into_iter().flatten().fold(word, |text, time| format!("{text} {time}"))
}
