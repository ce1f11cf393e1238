//! One-shot requests. They stay in the user's manifest, so status records which have been served.

use crate::api::requests::{RESTART, UPDATE_ONCE};
use crate::api::{DatacenterSpec, keys};
use crate::model::Reason;
use crate::model::task::Command;
use crate::plan::output::Plan;
use crate::plan::snapshot::World;

/// Those that are in the manifest and have yet to be served.
pub struct Requests {
    restart: bool,
    update_once: bool,
}

impl Requests {
    /// Arms the requests that have left the manifest. With no status to tell, those in it count as served.
    pub fn review(world: &World, spec: &DatacenterSpec, plan: &mut Plan) -> Self {
        let status = &world.manifest.status;
        let mut served = Vec::new();
        let mut is_open = |request: &str, is_present: bool| {
            let is_served =
                status.observed_generation.is_none() || status.served_requests.iter().any(|it| it == request);
            served.extend((is_present && is_served).then(|| request.to_owned()));
            is_present && !is_served
        };
        let restart = is_open(RESTART, spec.rolling_restart_requested);
        let update_once = is_open(UPDATE_ONCE, world.manifest.annotation(keys::AUTOUPDATE_SPEC) == Some("once"));
        plan.report.status.served_requests = served;
        Self { restart, update_once }
    }

    /// Records the request. The restart begins in the next pass, from the stored record.
    pub fn accept_restart(&self, world: &World, plan: &mut Plan) {
        if self.restart {
            plan.report.status.served_requests.push(RESTART.into());
            plan.report.status.restart_request = Some(world.now.to_string());
            plan.report.status.last_rolling_restart = Some(plan.report.now());
            plan.report.wait(Reason::Updating, "A restart of every pod is about to begin".into());
        }
    }

    /// Whether pods may restart for differences that the user did not ask for.
    pub fn autoupdate(&self, world: &World) -> bool {
        self.update_once
            || world.manifest.annotation(keys::AUTOUPDATE_SPEC) == Some("always")
            || world.tasks.iter().any(|task| task.running_command() == Some(Command::Refresh))
    }

    pub fn finish_autoupdate(&self, plan: &mut Plan) {
        plan.report.status.served_requests.extend(self.update_once.then(|| UPDATE_ONCE.into()));
    }
}
