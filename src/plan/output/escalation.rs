//! Turning a wait that has outlasted its usual time into a warning with a remedy.

use std::time::Duration;

use super::Notice;
use crate::api::keys;
use crate::model::Reason;

const SETTLE_THE_RING: &str = "run nodetool describecluster, and restart any node that disagrees or is unreachable";

/// What can be done about the members that are not up.
#[derive(Default)]
pub struct Advice {
    /// What to say of a member that has yet to be up on a new pod spec.
    pub untried: Option<String>,
    /// One that the user may go on without.
    pub down: Option<DownMember>,
}

pub struct DownMember {
    pub who: String,
    pub host_id: String,
    /// It is known to be more than a restart.
    pub is_in_trouble: bool,
}

/// The minutes for which a wait may show no progress, and the remedy after that, unless its message has one or another
/// wait is its cause. `None` for a wait that the manifest asks for.
fn patience(reason: Reason) -> Option<(u64, Option<&'static str>)> {
    Some(match reason {
        Reason::Stopped | Reason::Paused => return None,
        Reason::NodeDown => (2, Some("mend the container if one is named, or else delete the pod")),
        Reason::WaitingForPods | Reason::Stopping => (5, Some("kubectl describe tells what holds the pod up")),
        Reason::Starting => (10, Some("its log tells how far it is; if it hangs, delete the pod")),
        Reason::Joining => (30, Some("unless nodetool netstats on its peers shows progress, delete its pod")),
        Reason::Replicating => (5, Some(SETTLE_THE_RING)),
        Reason::CreatingRoles => (10, Some(SETTLE_THE_RING)),
        Reason::CreatingTask => (10, Some("check that the CRD of CassandraTask is installed")),
        Reason::Deleting => (5, Some("look for a finalizer that another controller has left on it")),
        Reason::ResizingVolumes => (30, Some("kubectl describe pvc tells why; some volumes grow only with a restart")),
        Reason::ScalingDown => (30, Some("if the node hangs while it hands over its data, delete its pod")),
        Reason::Restoring => (120, Some("the log of container medusa-restore tells how far it is")),
        Reason::Cloning => (5, Some("kubectl describe tells what holds the lookup pod up")),
        Reason::Rebuilding => {
            (6 * 60, Some("nodetool netstats on the node tells how far it is; if it hangs, delete the pod"))
        }
        _ => (10, None),
    })
}

/// `causes` are all that is waited for, and nothing about them has changed for the time `waited`.
pub fn escalate(causes: &mut [Notice], waited: Duration, advice: &Advice) {
    let waits = causes.iter_mut().filter(|cause| !cause.warning);
    let mut waits: Vec<_> = waits.filter_map(|wait| Some((patience(wait.reason)?, wait))).collect();
    // One wait is often behind another, so the slowest sets the time and the one with a remedy is the warning.
    let minutes = waits.iter().map(|((minutes, _), _)| *minutes).max().unwrap_or(u64::MAX);
    let is_overdue = waited.as_secs() / 60 >= minutes;
    if let Some(((_, remedy), wait)) = waits.iter_mut().min_by_key(|((_, remedy), _)| remedy.is_none())
        && is_overdue
    {
        wait.message += &format!("; nothing has moved for {minutes} minutes");
        wait.message.extend(remedy.map(|remedy| format!(": {remedy}")));
        wait.message.extend(advice.untried.as_ref().map(|advice| format!("; {advice}")));
        wait.warning = true;
    }

    let down = advice.down.as_ref().filter(|down| down.is_in_trouble || is_overdue);
    let held_up = causes.iter_mut().find(|cause| {
        use Reason::*;
        matches!(cause.reason, Updating | Upgrading | WaitingToJoin | ScalingDown | ReplacingNodes | VolumeLost)
    });
    if let Some((DownMember { who, host_id, .. }, cause)) = down.zip(held_up) {
        let key = keys::DISREGARD_NODES;
        cause.message += &format!("; if {who} will not come back, list host ID {host_id} in the annotation {key}");
    }
}
