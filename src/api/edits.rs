//! The edits that the CRD's rules refuse, for the plan command: even a dry run needs the right to write.

use super::{Manifest, Problem, Rack, non_empty};

pub(super) const FIXED: &str = "this cannot change; restore it, or create another datacenter";
pub(super) const RENAMED: &str =
    "a rack that has nodes cannot be renamed; add the new rack in one edit, and remove the old in the next";
pub(super) const REORDERED: &str = "racks cannot be reordered; keep their order and add new ones at the end";
pub(super) const REZONED: &str = "a rack's zone can only be removed; use nodeAffinityLabels";
pub(super) const UNDERSIZED: &str =
    "each new rack needs as many nodes as the smallest existing rack; raise size with it";

pub fn problems(live: &Manifest, edited: &Manifest) -> Vec<Problem> {
    let (Ok(old), Ok(new), status) = (&live.spec, &edited.spec, &live.status) else { return vec![] };
    let binds = status.observed_generation.is_none() || status.datacenter_name.is_some();
    let place = |racks: &[Rack], name: &str| racks.iter().position(|rack| rack.name == name);
    let lists =
        |racks: &[Rack], name: &str| if racks.is_empty() { name == "default" } else { place(racks, name).is_some() };
    let kept =
        || new.racks.iter().enumerate().filter_map(|(index, rack)| Some((index, rack, place(&old.racks, &rack.name)?)));

    let only_removes = !new.racks.is_empty() && kept().count() == new.racks.len();
    let mut occupied = status.node_statuses.values().filter_map(|node| node.rack.as_deref());
    let renames = !only_removes && occupied.any(|rack| lists(&old.racks, rack) && !lists(&new.racks, rack));
    let reorders = new.racks.len() >= old.racks.len() && kept().any(|(now, _, was)| now != was);
    let rezones = kept().any(|(_, rack, was)| non_empty(&rack.zone).is_some() && rack.zone != old.racks[was].zone);
    let (before, after) = (old.racks.len().max(1) as i64, new.racks.len() as i64);
    let is_undersized =
        after > before && i64::from(new.size) - i64::from(old.size) < (after - before) * (i64::from(old.size) / before);
    let shares_workers = old.allow_multiple_nodes_per_worker != new.allow_multiple_nodes_per_worker;
    let checks = [
        (binds && old.cluster_name != new.cluster_name, "spec.clusterName", FIXED),
        (binds && non_empty(&old.datacenter_name) != non_empty(&new.datacenter_name), "spec.datacenterName", FIXED),
        (binds && shares_workers, "spec.allowMultipleNodesPerWorker", FIXED),
        (renames, "spec.racks", RENAMED),
        (binds && reorders, "spec.racks", REORDERED),
        (binds && rezones, "spec.racks", REZONED),
        (binds && is_undersized, "spec.size", UNDERSIZED),
    ];
    checks.into_iter().filter(|(fails, ..)| *fails).map(|(_, field, message)| Problem::new(field, message)).collect()
}
