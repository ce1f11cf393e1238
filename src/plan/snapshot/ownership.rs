//! Which objects are the datacenter's, and what deleting it would take along.

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::Resource;
use kube::api::ObjectMeta;

use super::World;
use crate::api::{Manifest, keys};
use crate::model::names::{handover, label_value, split_ordinal};
use crate::model::{self, Metadata, ResourcePolicy, Settings, Target};

/// Whether another controller manages the object, whatever labels and annotations it has copied from ours.
fn is_anothers(object: &ObjectMeta) -> bool {
    let mut controllers = object.owner_references.iter().flatten().filter(|owner| owner.controller == Some(true));
    object.label(keys::SLICE_MANAGER).is_some_and(|manager| manager != "cass-operator")
        || controllers.any(|owner| owner.kind != Manifest::kind(&()))
}

impl World {
    /// Whether the object belongs to this datacenter. Either sign is enough, as people remove both labels and owners.
    pub fn is_ours(&self, object: &ObjectMeta) -> bool {
        let is_labelled = |object: &ObjectMeta| {
            object.label(keys::DATACENTER).is_some_and(|label| self.is_our_label(label)) && self.is_of_cluster(object)
        };
        let is_marked = |object| self.owns(object) || is_labelled(object);
        is_marked(object)
            || object.owner_references.iter().flatten().any(|owner| {
                let set = self.objects.stateful_sets.get(&owner.name).map(|set| &set.metadata);
                set.is_some_and(|set| set.uid.as_ref() == Some(&owner.uid) && is_marked(set))
            })
    }

    /// Whether deleting the datacenter would collect the object.
    pub fn owns(&self, object: &ObjectMeta) -> bool {
        object.owner_references.iter().flatten().any(|owner| Some(&owner.uid) == self.manifest.metadata.uid.as_ref())
    }

    pub fn is_of_cluster(&self, object: &ObjectMeta) -> bool {
        self.manifest
            .spec
            .as_ref()
            .is_ok_and(|spec| object.label(keys::CLUSTER) == Some(&label_value(&spec.cluster_name)))
    }

    pub fn own_stateful_sets(&self) -> impl Iterator<Item = &StatefulSet> {
        self.objects.stateful_sets.values().map(AsRef::as_ref).filter(|set: &&StatefulSet| self.is_ours(&set.metadata))
    }

    /// What was put aside for a StatefulSet that is being recreated.
    pub fn handover(&self, stateful_set: &str) -> Option<&ConfigMap> {
        let note = self.objects.config_maps.get(&handover(stateful_set))?;
        Some(&**note).filter(|note| self.is_ours(&note.metadata) && note.metadata.deletion_timestamp.is_none())
    }

    pub fn has_stateful_sets(&self) -> bool {
        self.own_stateful_sets().next().is_some()
    }

    pub fn is_scaled_to_zero(&self) -> bool {
        let replicas = |set: &StatefulSet| set.spec.as_ref()?.replicas;
        self.has_stateful_sets() && self.own_stateful_sets().all(|set| replicas(set) == Some(0))
    }

    /// The objects that the garbage collector can take with the datacenter.
    pub fn generated(&self, wanted: impl Fn(&ObjectMeta) -> bool) -> Vec<Target> {
        let (objects, mut found) = (&self.objects, Vec::new());
        macro_rules! collect {
            ($($objects:expr),*) => {$(
                found.extend($objects.values().filter(|it| wanted(&it.metadata) && !is_anothers(&it.metadata)).map(|it| Target::of(&**it)));
            )*};
        }
        collect!(
            objects.stateful_sets,
            objects.services,
            objects.slices,
            objects.budgets,
            objects.config_maps,
            self.secrets
        );
        found
    }

    pub fn stateful_set_of(&self, rack: &str) -> Option<&StatefulSet> {
        self.own_stateful_sets().find(|set| set.metadata.label(keys::RACK) == Some(&label_value(rack)))
    }

    /// Whether the object is ours and belongs to `pod`, a name that the StatefulSet of the object's rack gives.
    pub fn is_of_node(&self, object: &ObjectMeta, pod: &str) -> bool {
        let Ok(spec) = &self.manifest.spec else { return false };
        let (names, set) = (self.names(spec), split_ordinal(pod).map(|(set, _)| set));
        let in_rack =
            |rack: &str| set == Some(&names.stateful_set(rack)) && object.label(keys::RACK) == Some(&label_value(rack));
        self.is_ours(object) && model::racks(spec).iter().any(|rack| in_rack(&rack.name))
    }

    pub fn has_finalizer(&self, name: &str) -> bool {
        self.manifest.metadata.finalizers.iter().flatten().any(|finalizer| finalizer == name)
    }

    /// Whether an object that should have an owner has none. It then outlives the datacenter, and needs the PVCs.
    pub fn has_orphans(&self, settings: &Settings) -> bool {
        if !ResourcePolicy::decommissions(&self.manifest, settings) {
            return self.own_stateful_sets().any(|set| !self.owns(&set.metadata));
        }
        let mut services = self.objects.services.values().map(|service| &service.metadata);
        services.any(|it| {
            self.is_ours(it) && !self.owns(it) && !ResourcePolicy::releases(&self.manifest, settings, it.name())
        })
    }

    pub fn is_orphaning(&self, settings: &Settings) -> bool {
        self.has_finalizer("orphan") || self.has_orphans(settings)
    }

    /// Whether the datacenter is being deleted under the resource policy `delete`.
    pub fn is_deleted_with_its_data(&self, settings: &Settings) -> bool {
        // A manifest that was never accepted has no PVCs, whatever an earlier one left under its name.
        // A scratch datacenter's name is new, so nothing under it is anybody else's.
        let was_accepted = self.manifest.spec.is_ok()
            && (self.manifest.status.datacenter_name.is_some() || self.manifest.is_scratch());
        was_accepted
            && self.manifest.is_deleted()
            && self.has_finalizer(keys::FINALIZER)
            && ResourcePolicy::of(&self.manifest, settings).0 == ResourcePolicy::Delete
            && !self.is_orphaning(settings)
    }
}
