//! The names and labels that a datacenter's objects have, which under older releases of cass-operator were others.

use std::collections::BTreeSet;

use super::World;
use crate::api::{DatacenterSpec, keys, non_empty};
use crate::model::names::{DATA_VOLUME, dns_label, is_former_label, label_value, pod_of_claim, split_ordinal};
use crate::model::{self, Datacenter, Metadata, Names, inputs};
use crate::plan::migration::takeover;
use crate::plan::resources::racks;

/// Those on record, unless the live objects have others.
pub fn names(world: &World, spec: &DatacenterSpec) -> Names {
    let claims = world.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| world.is_ours(claim));
    let on_claim = || claims.clone().find_map(|claim| claim.annotation(keys::NAME_STEM));
    let stem = non_empty(&world.manifest.status.datacenter_name).or_else(on_claim);
    let recorded = Names::new(&world.manifest.metadata, spec, stem);

    let racks = model::racks(spec);
    let fitting = |set: &str, label: Option<&str>| {
        recorded.fitting(set, &racks.iter().find(|rack| label == Some(&label_value(&rack.name)))?.name)
    };
    let of_sets =
        world.own_stateful_sets().filter_map(|set| fitting(set.metadata.name(), set.metadata.label(keys::RACK)));
    // Labels can be copied, so a claim alone never overrules a record, nor names what is to be deleted.
    let is_open = stem.is_none() && !world.manifest.is_deleted();
    let of_claims = claims.filter_map(|claim| {
        let (set, _) = split_ordinal(pod_of_claim(claim.name(), DATA_VOLUME)?)?;
        fitting(set, claim.label(keys::RACK)).filter(|found| is_open || found.stem == recorded.stem)
    });
    let departs = |found: &Names| (found.stem != recorded.stem, found.prefix != recorded.prefix);
    let found = of_sets.min_by_key(departs).or_else(|| of_claims.min_by_key(departs));
    found.unwrap_or(recorded)
}

pub fn is_our_label(world: &World, label: &str) -> bool {
    let (manifest, Ok(spec)) = (&world.manifest, &world.manifest.spec) else { return false };
    let is_on_record = || non_empty(&manifest.status.datacenter_name).map(dns_label) == Some(dns_label(label));
    let is_contested = || {
        world.siblings.iter().any(|sibling| {
            label == sibling.metadata.name() || sibling.spec.as_ref().is_ok_and(|spec| is_former_label(spec, label))
        })
    };
    label == manifest.metadata.name() || (is_former_label(spec, label) && (is_on_record() || !is_contested()))
}

/// A former datacenter label that stays for now. Network policies and monitors select on it, so like a new rendering it
/// changes only with an edit that restarts the pods. Once one object has the new label, the rest follow.
pub fn held_label(world: &World, dc: &Datacenter) -> Option<String> {
    non_empty(&dc.spec.datacenter_name)?;
    let pods = world.objects.pods.values().map(|pod| &pod.metadata);
    let parts = pods.chain(world.objects.claims.values().map(|claim| &claim.metadata)).filter(|it| world.is_ours(it));
    let selectors = world.own_stateful_sets().filter_map(|set| racks::set_spec(set).selector.match_labels.as_ref());
    let selected = selectors.filter_map(|labels| labels.get(keys::DATACENTER).map(String::as_str));
    let labels: BTreeSet<_> = parts.filter_map(|part| part.label(keys::DATACENTER)).chain(selected).collect();
    let label = labels.first().filter(|label| labels.len() == 1 && is_former_label(dc.spec, label))?;
    let is_edited = dc.racks.iter().any(|rack| {
        let set = world.objects.stateful_sets.get(&dc.names.stateful_set(&rack.name));
        set.and_then(|set| racks::recorded(&set.metadata)).is_some_and(|it| {
            let awaits_canary = dc.spec.canary_upgrade && it.revision.inputs == takeover::UNKNOWN;
            it.revision.inputs != inputs::digest_of(dc, rack) && !awaits_canary
        })
    });
    (!is_edited).then(|| label.to_string())
}
