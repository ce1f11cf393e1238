//! Growing claims, and refusing the changes that a claim cannot take.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::admission;
use super::pvcs::{self, capacity, meaning, request};
use super::racks::Rack;
use crate::api::{Problem, keys, non_empty};
use crate::model::names::{DATA_VOLUME, pod_of_claim};
use crate::model::{ConditionType, Metadata, Reason, Target, quantity};
use crate::plan::output::{Action, Plan};
use crate::plan::snapshot::{World, claim_templates};

fn size(claim: &PersistentVolumeClaim) -> &str {
    claim.spec.as_ref().and_then(quantity::storage).map_or("", |size| &size.0)
}

fn field(template: &PersistentVolumeClaim) -> String {
    match template.metadata.name() {
        DATA_VOLUME => "spec.storageConfig.cassandraDataVolumeClaimSpec".into(),
        name => format!("spec.storageConfig.additionalVolumes[{name}].pvcSpec"),
    }
}

fn templates<'a>(racks: &'a [Rack]) -> impl Iterator<Item = (&'a Rack<'a>, &'a PersistentVolumeClaim)> {
    racks.iter().flat_map(|rack| claim_templates(&rack.built).iter().map(move |template| (rack, template)))
}

pub fn problems(world: &World, racks: &[Rack]) -> Vec<Problem> {
    templates(racks).find_map(|(rack, template)| problem(world, rack, template)).into_iter().collect()
}

fn problem(world: &World, rack: &Rack, new: &PersistentVolumeClaim) -> Option<Problem> {
    let size_field = format!("{}.resources.requests.storage", field(new));
    if let Some(claim) = pvcs::undersized(world, &rack.built, new).next()
        && !world.manifest.is_set(keys::ALLOW_STORAGE_CHANGES)
        && rack.live.map_or(&[][..], claim_templates).iter().all(|old| meaning(old) != meaning(new))
    {
        let (name, key) = (claim.metadata.name(), keys::ALLOW_STORAGE_CHANGES);
        let message =
            format!("is more than the {} of claim {name}; to grow it, set the annotation {key}=true", size(claim));
        return Some(Problem::new(size_field, message));
    }
    let old = claim_templates(rack.live?).iter().find(|old| old.metadata.name == new.metadata.name)?;
    let mut bound = pvcs::of_template(world, &rack.built, new).filter(|claim| capacity(claim).is_some()).peekable();
    if bound.peek().is_none() || world.manifest.is_set(keys::BYPASS_VALIDATIONS) {
        return None;
    }
    if request(new) < request(old) && bound.any(|claim| capacity(claim) > request(new)) {
        return Some(Problem::new(size_field, format!("a volume cannot shrink; restore {}", size(old))));
    }
    let message = format!(
        "only the size of existing claims can change; restore it, or to change it for future claims alone, set the \
         annotation {}=true",
        keys::BYPASS_VALIDATIONS
    );
    (!admission::is_same_shape(new, old)).then(|| Problem::new(field(new), message))
}

/// Waits for no node: a full disk is the usual reason to grow.
pub fn plan(world: &World, racks: &[Rack], plan: &mut Plan) {
    for (rack, template) in templates(racks) {
        let class = |claim: &PersistentVolumeClaim| claim.spec.as_ref()?.storage_class_name.clone();
        let differs =
            |claim| request(claim) != request(template) || class(template).is_some_and(|it| class(claim) != Some(it));
        let is_unbound =
            |claim: &PersistentVolumeClaim| claim.spec.as_ref().is_some_and(|it| non_empty(&it.volume_name).is_none());
        // One that is left from a node that never joined holds nothing up.
        let has_pod = |claim: &PersistentVolumeClaim| {
            pod_of_claim(claim.metadata.name(), template.metadata.name())
                .is_some_and(|pod| world.objects.pods.contains_key(pod))
        };
        for claim in pvcs::of_template(world, &rack.built, template)
            .filter(|claim| is_unbound(claim) && differs(claim) && has_pod(claim))
        {
            let message =
                format!("Claim {} has no volume and cannot be edited; delete it and its pod", claim.metadata.name());
            plan.report.stuck(Reason::ClaimOutdated, message);
        }
    }
    let mut growing = Vec::new();
    for rack in racks.iter().filter(|_| world.manifest.is_set(keys::ALLOW_STORAGE_CHANGES)) {
        for template in claim_templates(&rack.built) {
            for claim in pvcs::undersized(world, &rack.built, template) {
                let reason = format!("Grow claim {} to {}", claim.metadata.name(), size(template));
                let grow =
                    Action::Grow { claim: Target::of(claim), size: size(template).into(), field: field(template) };
                plan.add(&format!("volumes {}", template.metadata.name()), grow, Some(Reason::ResizingPVC), reason);
            }
            let small = |claim: &&PersistentVolumeClaim| capacity(claim).is_some_and(|it| Some(it) < request(template));
            growing.extend(pvcs::of_template(world, &rack.built, template).filter(small));
        }
    }
    let message = growing.first().map(|claim| {
        let mut conditions = claim.status.iter().flat_map(|status| status.conditions.iter().flatten());
        let detail = conditions.find_map(|condition| condition.message.as_deref());
        format!("Claim {} has yet to grow: {}", claim.metadata.name(), detail.unwrap_or("its events tell if it cannot"))
    });
    plan.report.set_activity(ConditionType::ResizingVolumes, message.clone());
    message.into_iter().for_each(|message| plan.report.wait(Reason::ResizingVolumes, message));
}
