//! Reading the record from an object's metadata.

use std::net::IpAddr;

use super::*;
use crate::api::keys;
use crate::model::{Metadata, Product};

/// The record on one object. The default is that of an object that does not exist.
#[derive(Clone, Copy, Default)]
pub struct Record<'a>(Option<&'a ObjectMeta>);

impl<'a> Record<'a> {
    pub(in crate::model) fn on(object: &'a ObjectMeta) -> Self {
        Self(Some(object))
    }

    pub(super) fn get(self, key: &str) -> Option<&'a str> {
        self.0?.annotation(key)
    }

    fn list(self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.get(key).unwrap_or_default().split(',').filter(|item| !item.is_empty())
    }
}

/// On a data PVC.
impl<'a> Record<'a> {
    /// The member whose data it holds.
    pub fn host_id(self) -> Option<&'a str> {
        self.get(HOST_ID)
    }

    /// The member whose data it should hold and does not, by host ID or by address.
    pub fn lost_member(self) -> Option<&'a str> {
        self.get(LOST_MEMBER).filter(|member| !member.is_empty())
    }

    /// Its member, whether or not it has that member's data.
    pub fn member(self) -> Option<&'a str> {
        self.host_id().or(self.lost_member())
    }

    /// The address by which the ring last knew its member.
    pub fn ring_address(self) -> Option<IpAddr> {
        self.get(RING_ADDRESS)?.parse().ok()
    }

    /// The address from which its node last set out to join the ring.
    pub fn joining_from(self) -> Option<IpAddr> {
        self.get(JOINING_FROM)?.parse().ok()
    }

    pub fn leaving(self) -> Option<Leaving> {
        Some(self.get(LEAVING)?.parse().unwrap_or(Leaving::Requested))
    }

    pub fn down(self) -> Option<Down<'a>> {
        Some(self.get(DOWN)?.strip_prefix("restarted ").map_or(Down::Stranded, Down::Restarted))
    }

    /// The pod that it was made for, by which a copy under another name is known.
    pub fn pod(self) -> Option<&'a str> {
        self.get(POD)
    }

    /// The task that has yet to repair its node after a replacement.
    pub fn repair_task(self) -> Option<&'a str> {
        self.get(REPAIR_TASK)
    }

    pub fn rebuild(self) -> Option<Rebuild<'a>> {
        let text = self.get(REBUILD)?;
        let other = if text == "finished" { Rebuild::Finished } else { Rebuild::Pending };
        Some(text.strip_prefix("streamed ").map_or(other, Rebuild::Streamed))
    }

    /// The cluster's name, unsanitised.
    pub fn cluster_name(self) -> Option<&'a str> {
        self.get(CLUSTER_NAME)
    }

    /// The datacenter's name in Cassandra.
    pub fn datacenter_name(self) -> Option<&'a str> {
        self.get(DATACENTER_NAME)
    }

    /// The value of `status.datacenterName`, from which the names of objects derive.
    pub fn name_stem(self) -> Option<&'a str> {
        self.get(NAME_STEM)
    }

    /// The key of the last restore that this operator made onto it.
    pub fn restore_key(self) -> Option<&'a str> {
        self.get(RESTORE_KEY)
    }

    /// The last restore key from the spec that has been served.
    pub fn served_restore(self) -> Option<&'a str> {
        self.get(SERVED_RESTORE)
    }

    /// Digests of the restores and replacements that have run.
    pub fn served_jobs(self) -> impl Iterator<Item = &'a str> {
        self.list(SERVED_JOBS)
    }

    pub fn tokens(self) -> Option<Tokens> {
        let (count, series) = self.get(TOKENS)?.split_once(' ')?;
        let (major, minor) = series.split_once('.')?;
        Some(Tokens { count: count.parse().ok()?, series: (major.parse().ok()?, minor.parse().ok()?) })
    }

    /// The tokens that its node is to have in a new datacenter, until it is a member.
    pub fn planned_tokens(self) -> Vec<i64> {
        self.list(PLANNED_TOKENS).filter_map(|token| token.parse().ok()).collect()
    }

    /// How far its datacenter has come in an upgrade to 5.0.
    pub fn upgrade(self) -> Option<Upgrade> {
        let (stage, from) = self.get(UPGRADE)?.split_once(' ')?;
        Some(Upgrade { stage: stage.parse().ok()?, from: from.into() })
    }

    /// Whether it holds the snapshot that was taken for that upgrade.
    pub fn upgrade_snapshot(self) -> bool {
        self.get(UPGRADE_SNAPSHOT).is_some()
    }
}

/// On a pod.
impl<'a> Record<'a> {
    pub fn node_state(self) -> Option<NodeState> {
        self.0?.label(keys::NODE_STATE)?.parse().ok()
    }

    /// The restart count of the container in which Cassandra was launched.
    pub fn launched_at_restart(self) -> Option<i32> {
        self.get(LAUNCHED_AT_RESTART)?.parse().ok()
    }

    /// Why the management API refused to launch Cassandra.
    pub fn start_refused(self) -> Option<&'a str> {
        self.get(START_REFUSED)
    }

    /// A digest of the parts of the manifest that it was made from.
    pub fn inputs_digest(self) -> Option<&'a str> {
        self.get(INPUTS_DIGEST)
    }

    pub fn decommission_job(self) -> Option<DecommissionJob<'a>> {
        let mut words = self.get(DECOMMISSION_JOB)?.split(' ');
        let id = words.next()?;
        let mut times = words.map_while(|time| time.parse().ok());
        Some(DecommissionJob { id, began: times.next(), failed: times.next() })
    }

    pub fn join_idle(self) -> Option<JoinIdle> {
        let (signs, times) = self.get(JOIN_IDLE)?.split_once(' ')?;
        let mut times = times.split(' ').map_while(|time| time.parse().ok());
        Some(JoinIdle { signs: signs.parse().ok()?, since: times.next()?, overdue: times.next() })
    }

    pub fn stream_reset(self) -> Option<StreamReset> {
        self.get(STREAM_RESET)?.parse().ok()
    }

    /// The management API's job that cleans up its node, until that is seen to have ended.
    pub fn cleanup_job(self) -> Option<&'a str> {
        self.get(CLEANUP_JOB)
    }

    /// Whether the API server has refused to change its labels and annotations in place.
    pub fn metadata_refused(self) -> bool {
        self.get(METADATA_REFUSED).is_some()
    }

    /// Whether full query logging has been turned on in it.
    pub fn logs_queries(self) -> bool {
        self.get(LOGS_QUERIES).is_some()
    }
}

/// On both.
impl<'a> Record<'a> {
    /// Such as `cassandra/5.0.4`: what the pod runs, or what last ran on the PVC.
    pub fn server_version(self) -> Option<&'a str> {
        self.get(SERVER_VERSION)
    }

    /// The product and the version in `server_version`.
    pub fn product(self) -> Option<(Product, &'a str)> {
        let (name, version) = self.server_version()?.split_once('/')?;
        Some((Product::named(name, version)?, version))
    }

    /// A digest of a pod spec: the one that the pod was made from, or the last on which the PVC's node was up.
    pub fn rendering_digest(self) -> Option<&'a str> {
        self.get(RENDERING_DIGEST)
    }

    /// For a PVC: whether its node was last up on another pod spec than that of this pod.
    pub fn is_untried(self, pod: Record) -> bool {
        self.rendering_digest().zip(pod.rendering_digest()).is_some_and(|(tried, present)| tried != present)
            && self.down() != Some(Down::Stranded)
    }

    /// Objects from cass-operator do not list the keys that came from the spec.
    pub fn lists_managed_keys(self) -> bool {
        self.get(MANAGED_LABELS).is_some()
    }

    /// The labels that came from the spec.
    pub fn managed_labels(self) -> impl Iterator<Item = &'a str> {
        self.list(MANAGED_LABELS)
    }

    /// The annotations that came from the spec.
    pub fn managed_annotations(self) -> impl Iterator<Item = &'a str> {
        self.list(MANAGED_ANNOTATIONS)
    }
}
