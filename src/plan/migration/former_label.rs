//! The datacenter label that older releases of cass-operator gave to objects.

use std::collections::BTreeSet;

use crate::api::{keys, non_empty};
use crate::model::names::is_former_label;
use crate::model::{Datacenter, Metadata, inputs, revision};
use crate::plan::resources::template::Template;
use crate::plan::snapshot::{World, set_spec};

/// A former datacenter label that stays for now. Network policies and monitors select on it, so like a new rendering it
/// changes only with an edit that restarts the pods. Once one object has the new label, the rest follow.
pub fn held_label(world: &World, dc: &Datacenter) -> Option<String> {
    non_empty(&dc.spec.datacenter_name)?;
    let pods = world.objects.pods.values().map(|pod| &pod.metadata);
    let parts = pods.chain(world.objects.claims.values().map(|claim| &claim.metadata)).filter(|it| world.is_ours(it));
    let selectors = world.own_stateful_sets().filter_map(|set| set_spec(set).selector.match_labels.as_ref());
    let selected = selectors.filter_map(|labels| labels.get(keys::DATACENTER).map(String::as_str));
    let labels: BTreeSet<_> = parts.filter_map(|part| part.label(keys::DATACENTER)).chain(selected).collect();
    let label = labels.first().filter(|label| labels.len() == 1 && is_former_label(dc.spec, label))?;
    let is_edited = dc.racks.iter().any(|rack| {
        let set = world.objects.stateful_sets.get(&dc.names.stateful_set(&rack.name));
        set.and_then(|set| Template::recorded(&set.metadata)).is_some_and(|it| {
            let awaits_canary = dc.spec.canary_upgrade && it.revision.inputs == revision::UNKNOWN;
            it.revision.inputs != inputs::digest_of(dc, rack) && !awaits_canary
        })
    });
    (!is_edited).then(|| label.to_string())
}
