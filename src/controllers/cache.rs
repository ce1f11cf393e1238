//! The watched objects of one kind, in groups, including our own writes that the watch has yet to deliver.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::Resource;
use kube::api::ObjectMeta;
use kube::runtime::watcher::Event;
use parking_lot::Mutex;

use crate::api::{CassandraTask, Job, MedusaBackupJob, MedusaBackupVerification, MedusaRestoreJob, MedusaTask, keys};
use crate::clients::kubernetes::Kind;
use crate::model::Metadata;
use crate::plan::snapshot::{Named, Pod};

pub trait Cached: Kind {
    /// What the planner gets to see of it.
    type Kept: From<Self> + Resource<DynamicType = ()> + Clone + Send + Sync;

    /// Generated objects are grouped by their cluster's label, and jobs by their datacenter.
    fn group_of(kept: &Self::Kept) -> Option<&str> {
        kept.meta().label(keys::CLUSTER)
    }
}

impl Cached for core::Pod {
    type Kept = Pod;
}

macro_rules! cached {
    ($($generated:ty),*; $($job:ty),*) => {
        $(impl Cached for $generated {
            type Kept = Self;
        })*
        $(impl Cached for $job {
            type Kept = Self;

            fn group_of(job: &Self) -> Option<&str> {
                Some(job.datacenter())
            }
        })*
    };
}
cached!(
    StatefulSet, Service, ConfigMap, EndpointSlice, PodDisruptionBudget, PersistentVolumeClaim;
    CassandraTask, MedusaBackupJob, MedusaBackupVerification, MedusaRestoreJob, MedusaTask
);

pub fn trimmed<K: Cached>(mut object: K) -> Arc<K::Kept> {
    // A takeover needs them to tell which keys came from cass-operator.
    if object.meta().annotation(keys::RESOURCE_HASH).is_none() {
        object.meta_mut().managed_fields = None;
    }
    // A copy has no spare capacity in its lists, whose items take kilobytes each.
    Arc::new(K::Kept::from(object).clone())
}

/// Resource versions of one kind grow with each write.
pub fn revision(metadata: &ObjectMeta) -> u128 {
    metadata.resource_version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default()
}

pub struct Cache<K: Cached>(Mutex<State<K>>);

struct State<K: Cached> {
    /// By namespace and group.
    groups: HashMap<(String, String), Named<K::Kept>>,
    /// The group of each object, by namespace and name.
    group_of: HashMap<(String, String), String>,
    /// The revision up to which the watch has delivered.
    watched: u128,
    listing: Vec<Arc<K::Kept>>,
}

impl<K: Cached> Default for Cache<K> {
    fn default() -> Self {
        Self(Mutex::new(State { groups: HashMap::new(), group_of: HashMap::new(), watched: 0, listing: vec![] }))
    }
}

impl<K: Cached> Cache<K> {
    pub fn group(&self, namespace: &str, group: &str) -> Named<K::Kept> {
        self.0.lock().groups.get(&(namespace.into(), group.into())).cloned().unwrap_or_default()
    }

    /// The group's objects, oldest first.
    pub fn by_age(&self, namespace: &str, group: &str) -> Vec<Arc<K::Kept>> {
        let mut all: Vec<_> = self.group(namespace, group).into_values().collect();
        all.sort_by_key(|object| object.meta().creation_timestamp.clone());
        all
    }

    /// Takes in the answer to a write, unless the watch is already past it and may have seen the object go.
    pub fn remember(&self, object: K) {
        let mut state = self.0.lock();
        if revision(object.meta()) > state.watched {
            state.insert(trimmed(object));
        }
    }

    /// Returns the objects that changed, as they were and as they are.
    pub fn follow(&self, event: Event<K>) -> Vec<Arc<K::Kept>> {
        let mut state = self.0.lock();
        match event {
            Event::Apply(object) => {
                state.watched = revision(object.meta());
                let object = trimmed(object);
                state.insert(object.clone()).into_iter().chain([object]).collect()
            }
            Event::Delete(object) => {
                state.watched = revision(object.meta());
                state.remove_unless_newer(object.meta()).flatten().into_iter().collect()
            }
            Event::Init => {
                state.listing.clear();
                vec![]
            }
            Event::InitApply(object) => {
                state.listing.push(trimmed(object));
                vec![]
            }
            Event::InitDone => {
                let mut changed = std::mem::take(&mut state.listing);
                let before = std::mem::take(&mut state.groups);
                state.group_of.clear();
                for object in &changed {
                    state.watched = state.watched.max(revision(object.meta()));
                    state.insert(object.clone());
                }
                changed.extend(before.into_values().flat_map(Named::into_values));
                changed
            }
        }
    }
}

impl<K: Cached> State<K> {
    /// Returns the object that was replaced.
    fn insert(&mut self, object: Arc<K::Kept>) -> Option<Arc<K::Kept>> {
        let metadata = object.meta();
        let replaced = self.remove_unless_newer(metadata)?;
        if let Some(group) = K::group_of(&object) {
            let (namespace, name) = (metadata.namespace.clone().unwrap_or_default(), metadata.name().to_owned());
            self.group_of.insert((namespace.clone(), name.clone()), group.into());
            self.groups.entry((namespace, group.into())).or_default().insert(name, object);
        }
        replaced
    }

    /// `None` if a later version is held; otherwise what was held.
    fn remove_unless_newer(&mut self, metadata: &ObjectMeta) -> Option<Option<Arc<K::Kept>>> {
        let key = (metadata.namespace.clone().unwrap_or_default(), metadata.name().to_owned());
        let Some(group_key) = self.group_of.get(&key).map(|cluster| (key.0.clone(), cluster.clone())) else {
            return Some(None);
        };
        let group = self.groups.get_mut(&group_key)?;
        if revision(group.get(&key.1)?.meta()) > revision(metadata) {
            return None;
        }
        let removed = group.remove(&key.1);
        if group.is_empty() {
            self.groups.remove(&group_key);
        }
        self.group_of.remove(&key);
        Some(removed)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn service(revision: u32, cluster: &str) -> Service {
        let labels = json!({keys::CLUSTER: cluster});
        let metadata =
            json!({"name": "s", "namespace": "n", "resourceVersion": revision.to_string(), "labels": labels});
        serde_json::from_value(json!({"metadata": metadata})).unwrap()
    }

    fn held(cache: &Cache<Service>, cluster: &str) -> Option<u128> {
        cache.group("n", cluster).get("s").map(|service| revision(&service.metadata))
    }

    #[test]
    fn a_lagging_watch_does_not_undo_our_write() {
        let cache = Cache::default();
        cache.remember(service(5, "a"));
        cache.follow(Event::Apply(service(3, "a")));
        cache.follow(Event::Delete(service(4, "a")));
        assert_eq!(held(&cache, "a"), Some(5));
    }

    #[test]
    fn a_late_answer_does_not_revive_a_deleted_object() {
        let cache = Cache::default();
        cache.follow(Event::Delete(service(6, "a")));
        cache.remember(service(5, "a"));
        assert_eq!(held(&cache, "a"), None);
    }

    #[test]
    fn a_relabelled_object_changes_group_and_a_relist_drops_the_missing() {
        let cache = Cache::default();
        cache.follow(Event::Apply(service(1, "a")));
        cache.follow(Event::Apply(service(2, "b")));
        assert_eq!((held(&cache, "a"), held(&cache, "b")), (None, Some(2)));
        cache.follow(Event::Init);
        assert_eq!(cache.follow(Event::InitDone).len(), 1);
        assert_eq!(held(&cache, "b"), None);
    }
}
