//! The names and labels that a datacenter's objects have, which under older releases of cass-operator were others.

use super::World;
use crate::api::{DatacenterSpec, keys, non_empty};
use crate::model::names::{DATA_VOLUME, dns_label, is_former_label, label_value, pod_of_claim, split_ordinal};
use crate::model::{self, Metadata, Names};

impl World {
    /// Those on record, unless the live objects have others.
    pub fn names(&self, spec: &DatacenterSpec) -> Names {
        let claims = self.objects.claims.values().map(|claim| &claim.metadata).filter(|claim| self.is_ours(claim));
        let on_claim = || claims.clone().find_map(|claim| claim.record().name_stem());
        let stem = non_empty(&self.manifest.status.datacenter_name).or_else(on_claim);
        let recorded = Names::new(&self.manifest.metadata, spec, stem);

        let racks = model::racks(spec);
        let fitting = |set: &str, label: Option<&str>| {
            recorded.fitting(set, &racks.iter().find(|rack| label == Some(&label_value(&rack.name)))?.name)
        };
        let of_sets =
            self.own_stateful_sets().filter_map(|set| fitting(set.metadata.name(), set.metadata.label(keys::RACK)));
        // Labels can be copied, so a claim alone never overrules a record, nor names what is to be deleted.
        let is_open = stem.is_none() && !self.manifest.is_deleted();
        let of_claims = claims.filter_map(|claim| {
            let (set, _) = split_ordinal(pod_of_claim(claim.name(), DATA_VOLUME)?)?;
            fitting(set, claim.label(keys::RACK)).filter(|found| is_open || found.stem == recorded.stem)
        });
        let departs = |found: &Names| (found.stem != recorded.stem, found.prefix != recorded.prefix);
        let found = of_sets.min_by_key(departs).or_else(|| of_claims.min_by_key(departs));
        found.unwrap_or(recorded)
    }

    pub(super) fn is_our_label(&self, label: &str) -> bool {
        let (manifest, Ok(spec)) = (&self.manifest, &self.manifest.spec) else { return false };
        let is_on_record = || non_empty(&manifest.status.datacenter_name).map(dns_label) == Some(dns_label(label));
        let is_contested = || {
            self.siblings.iter().any(|sibling| {
                label == sibling.metadata.name() || sibling.spec.as_ref().is_ok_and(|spec| is_former_label(spec, label))
            })
        };
        label == manifest.metadata.name() || (is_former_label(spec, label) && (is_on_record() || !is_contested()))
    }
}
