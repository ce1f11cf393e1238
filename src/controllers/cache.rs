//! The watched objects of one kind, grouped by Cassandra cluster, including our own writes that the watch has yet to
//! deliver.

use std::collections::HashMap;
use std::sync::Arc;

use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, Container, PersistentVolumeClaim, Pod, PodSpec, Service, Volume};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::ObjectMeta;
use kube::runtime::watcher::Event;
use parking_lot::Mutex;

use crate::api::{RESTORE_CONTAINER, RESTORE_KEY, keys};
use crate::clients::kubernetes::Kind;
use crate::model::Metadata;
use crate::model::names::{MEDUSA_CONTAINER, SERVER_CONTAINER};
use crate::plan::snapshot::Named;

pub trait Cached: Kind {
    /// Whether a takeover needs the `managedFields`. Only an uncached read has them, and adopting waits for one.
    const TELLS_OWNERS: bool = false;

    /// Drops what the planner does not read.
    fn trim(&mut self) {}
}

impl Cached for StatefulSet {
    const TELLS_OWNERS: bool = true;
}
impl Cached for Service {}
impl Cached for ConfigMap {}
impl Cached for EndpointSlice {}
impl Cached for PodDisruptionBudget {}
impl Cached for PersistentVolumeClaim {}

impl Cached for Pod {
    fn trim(&mut self) {
        let Some(spec) = self.spec.take() else { return };
        let essence = |containers: Vec<Container>| -> Vec<_> {
            let read = containers
                .into_iter()
                .filter(|it| [SERVER_CONTAINER, MEDUSA_CONTAINER, RESTORE_CONTAINER].contains(&&*it.name));
            let trimmed = read.map(|Container { name, mut env, ports, .. }| {
                env.iter_mut()
                    .for_each(|env| env.retain(|it| it.name.starts_with("MGMT_API_") || it.name == RESTORE_KEY));
                Container { name, env, ports, ..Default::default() }
            });
            trimmed.collect()
        };
        let (containers, init_containers) = (essence(spec.containers), spec.init_containers.map(essence));
        let volumes = spec.volumes.map(|all| all.into_iter().filter(|it| it.persistent_volume_claim.is_some()));
        let volumes = volumes.map(|claims| claims.map(|it| Volume { name: it.name, ..Default::default() }).collect());
        self.spec =
            Some(PodSpec { containers, init_containers, volumes, subdomain: spec.subdomain, ..Default::default() });
    }
}

pub fn trimmed<K: Cached>(mut object: K) -> Arc<K> {
    // They tell which keys came from cass-operator.
    if object.meta().annotation(keys::RESOURCE_HASH).is_none() {
        object.meta_mut().managed_fields = None;
    }
    object.trim();
    // A copy has no spare capacity in its lists, whose items take kilobytes each.
    Arc::new(object.clone())
}

/// Resource versions of one kind grow with each write.
pub fn revision(metadata: &ObjectMeta) -> u128 {
    metadata.resource_version.as_ref().and_then(|version| version.parse().ok()).unwrap_or_default()
}

pub struct Cache<K>(Mutex<State<K>>);

struct State<K> {
    /// By namespace and cluster label.
    groups: HashMap<(String, String), Named<K>>,
    /// The cluster label of each object, by namespace and name.
    group_of: HashMap<(String, String), String>,
    /// The revision up to which the watch has delivered.
    watched: u128,
    listing: Vec<Arc<K>>,
}

impl<K> Default for Cache<K> {
    fn default() -> Self {
        Self(Mutex::new(State { groups: HashMap::new(), group_of: HashMap::new(), watched: 0, listing: vec![] }))
    }
}

impl<K: Cached> Cache<K> {
    pub fn of_cluster(&self, namespace: &str, cluster: &str) -> Named<K> {
        self.0.lock().groups.get(&(namespace.into(), cluster.into())).cloned().unwrap_or_default()
    }

    /// Takes in the answer to a write, unless the watch is already past it and may have seen the object go.
    pub fn remember(&self, object: K) {
        let mut state = self.0.lock();
        if revision(object.meta()) > state.watched {
            state.insert(trimmed(object));
        }
    }

    /// Returns the objects that changed, as they were and as they are.
    pub fn follow(&self, event: Event<K>) -> Vec<Arc<K>> {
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
    fn insert(&mut self, object: Arc<K>) -> Option<Arc<K>> {
        let metadata = object.meta();
        let replaced = self.remove_unless_newer(metadata)?;
        if let Some(cluster) = metadata.label(keys::CLUSTER) {
            let (namespace, name) = (metadata.namespace.clone().unwrap_or_default(), metadata.name().to_owned());
            self.group_of.insert((namespace.clone(), name.clone()), cluster.into());
            self.groups.entry((namespace, cluster.into())).or_default().insert(name, object);
        }
        replaced
    }

    /// `None` if a later version is held; otherwise what was held.
    fn remove_unless_newer(&mut self, metadata: &ObjectMeta) -> Option<Option<Arc<K>>> {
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
        cache.of_cluster("n", cluster).get("s").map(|service| revision(&service.metadata))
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
