//! One-shot requests. They stay in the user's manifest, so status records which have been served.

use crate::api::requests::{RESTART, UPDATE_ONCE};
use crate::api::{DatacenterSpec, keys};
use crate::plan::output::Plan;
use crate::plan::snapshot::World;

fn is_open(plan: &Plan, request: &str) -> bool {
    !plan.report.status.served_requests.iter().any(|served| served == request)
}

/// Arms the requests that have left the manifest. With no status to tell, those in it count as served.
pub fn review(world: &World, spec: &DatacenterSpec, plan: &mut Plan) {
    let once = world.manifest.annotation(keys::AUTOUPDATE_SPEC) == Some("once");
    let is_new = world.manifest.status.observed_generation.is_none();
    let requests = [(RESTART, spec.rolling_restart_requested), (UPDATE_ONCE, once)].into_iter();
    let served = requests.filter(|(request, present)| *present && (is_new || !is_open(plan, request)));
    plan.report.status.served_requests = served.map(|(request, _)| request.into()).collect();
}

/// Records the request. The restart begins in the next pass, from the stored record.
pub fn accept_restart(world: &World, spec: &DatacenterSpec, plan: &mut Plan) {
    if spec.rolling_restart_requested && is_open(plan, RESTART) {
        plan.report.status.served_requests.push(RESTART.into());
        plan.report.status.restart_request = Some(world.now.to_string());
        plan.report.status.last_rolling_restart = Some(plan.report.now());
        plan.report.wait("Updating", "A restart of every pod is about to begin".into());
    }
}

/// Whether pods may restart for differences that the user did not ask for.
pub fn autoupdate(world: &World, plan: &Plan) -> bool {
    match world.manifest.annotation(keys::AUTOUPDATE_SPEC) {
        _ if world.tasks.iter().any(|task| task.is_running("refresh")) => true,
        Some("once") => is_open(plan, UPDATE_ONCE),
        other => other == Some("always"),
    }
}

pub fn finish_autoupdate(world: &World, plan: &mut Plan) {
    if world.manifest.annotation(keys::AUTOUPDATE_SPEC) == Some("once") && is_open(plan, UPDATE_ONCE) {
        plan.report.status.served_requests.push(UPDATE_ONCE.into());
    }
}
