//! Decides what to do next from one snapshot of the world. No I/O and no memory.
//!
//! Each concern is planned on its own, so one that waits does not hold up the others.

mod access;
mod diff;
mod fit;
mod gate;
mod node;
mod objects;
mod pod;
mod racks;
mod records;
mod report;
mod seeds;
mod start;
mod step;
mod world;

pub use access::SYSTEM_KEYSPACES;
pub use pod::PodFacts;
pub use report::{Notice, PodState, Report};
pub use step::{Action, MetadataPatch, Plan, Step, Target};
pub use world::{Access, Named, Objects, Probe, World};

use crate::api::{DatacenterSpec, Problem};
use crate::build;
use crate::model::{self, Datacenter, Names, Settings};
use node::Nodes;

/// Each warning is an event and a line of status.
const MAX_WARNINGS: usize = 32;

pub fn plan(world: &World, settings: &Settings) -> Plan {
    let mut plan = Plan::new(world);
    let spec = match &world.manifest.spec {
        Ok(spec) => spec,
        Err(problem) => {
            plan.report.problems = vec![problem.clone()];
            return plan;
        }
    };
    let names = world.names(spec);
    let mut nodes = Nodes::observe(world, spec, &names);
    let accepted = accept(world, spec, &names, &nodes, settings);
    let warnings = world.manifest.unknown_fields().chain(accepted.iter().flat_map(build::warnings));
    plan.report.status.warnings = warnings.take(MAX_WARNINGS).map(|warning| warning.to_string()).collect();
    match &accepted {
        Ok(dc) => {
            let sizes = racks::sizes(dc, &nodes);
            nodes.want(dc, &sizes);
            objects::plan(world, dc, racks::stateful_sets(world, dc, &sizes), &mut plan);
        }
        Err(problems) => plan.report.problems = problems.clone(),
    }

    // A refused spec changes nothing, but the members that exist are still looked after.
    let dc = accepted.as_ref().ok();
    records::plan(world, spec, &names, &nodes, &mut plan);
    let newcomer = dc.and_then(|dc| start::next_to_join(world, dc, &nodes, &mut plan));
    seeds::plan(world, &nodes, newcomer.as_ref(), &mut plan);
    start::plan(world, &nodes, newcomer.as_ref(), &mut plan);
    if let Some(dc) = dc {
        access::plan(world, dc, &nodes, &mut plan);
    }
    plan
}

fn accept<'a>(
    world: &'a World,
    spec: &'a DatacenterSpec,
    names: &Names,
    nodes: &Nodes,
    settings: &'a Settings,
) -> Result<Datacenter<'a>, Vec<Problem>> {
    let dc = Datacenter::new(&world.manifest, spec, names.clone(), &world.secrets, settings)?;
    let mut problems = [model::tls_problems(&dc, &world.secrets), fit::problems(world, &dc, nodes)].concat();
    // Once nodes run, a role's Secret holds up that role alone.
    if !world.has_stateful_sets() {
        problems.extend(model::role_problems(&dc, &world.secrets));
    }
    if problems.is_empty() { Ok(dc) } else { Err(problems) }
}
