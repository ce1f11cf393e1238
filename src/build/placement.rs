//! Where a rack's pods may run.

use k8s_openapi::api::core::v1::{Affinity, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PodAffinityTerm};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement};

use crate::api::{Rack, keys, non_empty};
use crate::model::Datacenter;

/// The operator's, the template's and the rack's affinity, all of which must hold.
pub fn affinity(dc: &Datacenter, rack: &Rack) -> Option<Affinity> {
    let mut all = own_affinity(dc, rack);
    for added in [dc.template().and_then(|pod| pod.affinity.clone()), rack.affinity.clone()].into_iter().flatten() {
        macro_rules! append {
            ($($kind:ident . $terms:ident),*) => {$(
                if let Some(terms) = added.$kind.as_ref().and_then(|kind| kind.$terms.clone()) {
                    all.$kind.get_or_insert_default().$terms.get_or_insert_default().extend(terms);
                }
            )*};
        }
        append!(
            node_affinity.preferred_during_scheduling_ignored_during_execution,
            pod_affinity.required_during_scheduling_ignored_during_execution,
            pod_affinity.preferred_during_scheduling_ignored_during_execution,
            pod_anti_affinity.required_during_scheduling_ignored_during_execution,
            pod_anti_affinity.preferred_during_scheduling_ignored_during_execution
        );
        let required = added.node_affinity.and_then(|nodes| nodes.required_during_scheduling_ignored_during_execution);
        if let Some(required) = required.filter(|required| !required.node_selector_terms.is_empty()) {
            let so_far =
                &mut all.node_affinity.get_or_insert_default().required_during_scheduling_ignored_during_execution;
            *so_far = Some(so_far.take().map_or(required.clone(), |so_far| both(&so_far, &required)));
        }
    }
    (all != Affinity::default()).then_some(all)
}

/// Node selector terms are alternatives, so appending would let a pod escape its zone. Each pair is joined instead.
fn both(left: &NodeSelector, right: &NodeSelector) -> NodeSelector {
    let join = |left: &Option<Vec<NodeSelectorRequirement>>, right: &Option<Vec<_>>| {
        super::unless_empty(left.iter().chain(right).flatten().cloned().collect::<Vec<_>>())
    };
    let terms = left.node_selector_terms.iter().flat_map(|left| {
        right.node_selector_terms.iter().map(|right| NodeSelectorTerm {
            match_expressions: join(&left.match_expressions, &right.match_expressions),
            match_fields: join(&left.match_fields, &right.match_fields),
        })
    });
    NodeSelector { node_selector_terms: terms.collect() }
}

fn own_affinity(dc: &Datacenter, rack: &Rack) -> Affinity {
    let mut affinity = Affinity::default();
    let mut pins = dc.spec.node_affinity_labels.clone();
    pins.extend(rack.node_affinity_labels.clone());
    pins.extend(non_empty(&rack.zone).map(|zone| ("failure-domain.beta.kubernetes.io/zone".into(), zone.into())));
    if !pins.is_empty() {
        let pins = pins.into_iter().map(|(key, value)| NodeSelectorRequirement {
            key,
            operator: "In".into(),
            values: Some(vec![value]),
        });
        let term = NodeSelectorTerm { match_expressions: Some(pins.collect()), match_fields: None };
        affinity.node_affinity.get_or_insert_default().required_during_scheduling_ignored_during_execution =
            Some(NodeSelector { node_selector_terms: vec![term] });
    }
    if !dc.spec.allow_multiple_nodes_per_worker {
        let any_node = [keys::CLUSTER, keys::DATACENTER, keys::RACK].map(|key| LabelSelectorRequirement {
            key: key.into(),
            operator: "Exists".into(),
            values: None,
        });
        let term = PodAffinityTerm {
            label_selector: Some(LabelSelector { match_expressions: Some(any_node.into()), match_labels: None }),
            topology_key: "kubernetes.io/hostname".into(),
            ..Default::default()
        };
        affinity.pod_anti_affinity.get_or_insert_default().required_during_scheduling_ignored_during_execution =
            Some(vec![term]);
    }
    affinity
}
