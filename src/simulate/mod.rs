//! What the controller would do from here on: the planner, run against a model of the cluster until it rests.

mod certificates;
mod change;
mod clones;
mod kubernetes;
#[cfg(test)]
mod model_test;
mod nodes;
mod shortcuts;
mod simulator;
#[cfg(test)]
pub mod testbed;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};

use self::simulator::Simulator;
use crate::api::{Problem, keys};
use crate::model::config::Startup;
use crate::model::names::label_value;
use crate::model::{ConditionType, Datacenter, Metadata, Reason, Settings, digest};
use crate::plan;
use crate::plan::output::Action;
use crate::plan::resources::racks::Rack;
use crate::plan::snapshot::{Nodes, World, pod_spec};

pub use change::{Change, Effect};

/// A node takes about a dozen passes to restart or to leave, and one edit can have it restart six times and leave.
const PASSES_PER_NODE: usize = 120;
/// The longest that the planner lets pass between steps when nothing is wrong.
const QUIET_PASSES: usize = 3;

#[derive(Default)]
pub struct Forecast {
    /// In the order in which they happen.
    pub changes: Vec<Change>,
    /// Why the spec is refused.
    pub problems: Vec<Problem>,
    /// What has to be mended or to end first. The changes after that point are listed all the same.
    pub waits: Vec<String>,
    /// It ends in a wait that cannot be looked past.
    pub is_cut_short: bool,
    pub warnings: Vec<String>,
    /// What is still held back at the end.
    pub held: Option<String>,
}

pub fn forecast(mut world: World, settings: &Settings) -> Forecast {
    // Turns change when a step is taken, and not which.
    let annotations = Arc::make_mut(&mut world.manifest).metadata.annotations.get_or_insert_default();
    annotations.insert(keys::TURN_LENGTH.into(), "0s".into());
    let size = world.manifest.spec.as_ref().map_or(0, |spec| spec.size.clamp(0, crate::api::MAX_SIZE) as usize);
    let passes = PASSES_PER_NODE * (size + world.objects.pods.len() + 1);
    let to_clone = world.manifest.spec.iter().flat_map(|spec| &spec.clone_from).find(|_| !world.has_stateful_sets());
    let unchecked_backup = to_clone.map(|request| {
        format!("The nodes start on backup {}, which is checked only when the manifest is applied", request.backup)
    });
    let (mut model, mut forecast) = (Simulator::new(world), Forecast::default());
    let (mut quiet, mut is_mended) = (0, false);
    let mut reversible = startups(&model.world);
    for _ in 0..passes {
        let noted = forecast.changes.len();
        let mut plan = plan::plan(&model.world, settings);
        let mut steps: Vec<_> = std::mem::take(&mut plan.lanes).into_values().flatten().collect();
        steps.extend(shortcuts::further_steps(&model.world, &steps, &plan.report));
        let [before, stages] = [&model.world.manifest.status, &plan.report.status]
            .map(|it| it.tls.as_ref().map(|tls| tls.stages).unwrap_or_default());
        if stages != before && model.world.has_stateful_sets() {
            forecast.changes.push(Change::encryption(&model.world, stages));
        }
        for step in &steps {
            change::note(&mut forecast.changes, Change::of(&model.world, step));
            model.carry_out(&step.action);
            plan.report.succeeded(step);
        }
        if steps.iter().any(|step| matches!(step.action, Action::Apply(_) | Action::Recreate(..)))
            && !can_return(&model.world, &reversible)
        {
            forecast.changes.insert(noted, Change::point_of_no_return(&model.world));
            reversible.clear();
        }
        forecast.problems = plan.report.problems.clone();
        let waits =
            plan.report.waits.iter().filter(|wait| wait.reason != Reason::Stopped).map(|wait| wait.message.clone());
        let mut waits: Vec<_> = waits.collect();
        let is_news = model.store(plan) || !steps.is_empty();
        model.tick().into_iter().for_each(|pod| change::note(&mut forecast.changes, Some(Change::stop(pod))));
        quiet = if is_news { 0 } else { quiet + 1 };
        if quiet < QUIET_PASSES {
            continue;
        }
        let is_over = waits.is_empty() || is_mended || !forecast.problems.is_empty();
        forecast.is_cut_short = !waits.is_empty();
        waits.retain(|wait| forecast.problems.is_empty() && !forecast.waits.contains(wait));
        forecast.waits.extend(waits);
        if is_over {
            let mut forecast = conclude(forecast, &model.world);
            forecast.warnings.extend(unchecked_backup);
            return forecast;
        }
        // Or a pipeline would be told of no restart, only because a node is down just now.
        model.mend();
        (quiet, is_mended) = (0, true);
    }
    forecast
        .problems
        .push(Problem::new("spec", "the outcome cannot be foreseen; plan again when the datacenter is Ready"));
    forecast
}

/// By the name of each StatefulSet that has members, what they are started with.
fn startups(world: &World) -> BTreeMap<String, Startup> {
    let nodes = Nodes::of(world);
    let racks = BTreeSet::from_iter(nodes.iter().filter(|node| node.is_member()).map(|node| &node.rack));
    let sets = racks.into_iter().filter_map(|rack| world.stateful_set_of(rack));
    sets.filter_map(|set| Some((set.metadata.name().into(), world.startup_of(set)?))).collect()
}

fn can_return(world: &World, earlier: &BTreeMap<String, Startup>) -> bool {
    let present = |set: &String| world.startup_of(world.objects.stateful_sets.get(set)?);
    earlier.iter().all(|(set, earlier)| present(set).is_none_or(|present| present.can_return_to(earlier)))
}

fn conclude(mut forecast: Forecast, world: &World) -> Forecast {
    let status = &world.manifest.status;
    let said = |kind, is_true| status.condition(kind).filter(|it| it.is_true() == is_true).map(|it| it.message.clone());
    forecast.held = said(ConditionType::RequiresUpdate, true);
    forecast.warnings = status.warnings.clone();
    match status.condition(ConditionType::MajorUpgrade).filter(|it| it.is_true()) {
        // Its next stage comes with no further edit.
        Some(upgrade) if upgrade.has_reason(Reason::Waiting) => {
            forecast.is_cut_short = true;
            forecast.waits.extend(Some(upgrade.message.clone()).filter(|it| !forecast.waits.contains(it)));
        }
        upgrade => forecast.warnings.extend(upgrade.map(|it| it.message.clone())),
    }
    forecast.warnings.extend(said(ConditionType::RenewingCertificates, true));
    forecast.warnings.extend(said(ConditionType::Paused, true));
    forecast.warnings.extend(said(ConditionType::SystemKeyspacesReplicated, false));
    forecast
}

/// By the label of each rack, what in the manifest makes its pods restart when it is new. Empty for a refused spec.
pub fn restart_inputs(world: &World, settings: &Settings) -> BTreeMap<String, BTreeSet<String>> {
    let inputs = with_racks(world, settings, |dc, rack| {
        let (spec, goal) = (dc.spec, rack.goal());
        let requests = [
            spec.rolling_restart_requested.then_some("restart"),
            dc.manifest.annotation(keys::AUTOUPDATE_SPEC),
            (!spec.canary_upgrade).then_some("no canary"),
        ];
        let triggers = goal.triggers.iter().map(|trigger| digest(&trigger));
        let all = triggers.chain([goal.inputs.clone()]).chain(requests.into_iter().flatten().map(String::from));
        Some((label_value(rack.name), all.collect()))
    });
    inputs.into_iter().collect()
}

/// The pod spec that a rack has and the one that this operator builds, if they differ though the spec is the same.
pub fn held_rendering(world: &World, settings: &Settings) -> Option<(Value, Value)> {
    let held = with_racks(world, settings, |_, rack| {
        rack.is_held.then(|| (json!(rack.applied.spec), json!(pod_spec(&rack.built))))
    });
    held.into_iter().next()
}

fn with_racks<T>(world: &World, settings: &Settings, find: impl Fn(&Datacenter, &Rack) -> Option<T>) -> Vec<T> {
    let Ok(spec) = &world.manifest.spec else { return vec![] };
    let Ok(mut dc) = Datacenter::new(&world.manifest, spec, world.names(spec), &world.secrets, settings) else {
        return vec![];
    };
    let nodes = Nodes::of(world);
    plan::upgrade::pin(world, &mut dc, &nodes);
    plan::encryption::pin(world, &mut dc, &nodes);
    dc.racks.iter().filter_map(|rack| find(&dc, &plan::rack(world, &dc, rack, 0, false, None))).collect()
}
