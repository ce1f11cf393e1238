//! Which datacenters belong to which Cassandra cluster, since every event and every pass asks.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use kube::ResourceExt;
use kube::api::ObjectMeta;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher::Event;
use parking_lot::Mutex;

use crate::api::{Manifest, keys};
use crate::model::Metadata;
use crate::model::names::{dns_label, label_value};

/// By namespace, and by the datacenter's name.
#[derive(Default)]
pub struct Clusters(Mutex<HashMap<String, BTreeMap<String, Cluster>>>);

/// A cluster's name as labels spell it, and as the names of objects do.
struct Cluster {
    label: String,
    prefix: String,
}

impl Cluster {
    fn of(manifest: &Manifest) -> Self {
        let name = &manifest.cluster_name;
        Self { label: label_value(name), prefix: dns_label(name) }
    }
}

impl Clusters {
    /// `store` has taken in the event already.
    pub fn follow(&self, event: &Event<Manifest>, store: &Store<Manifest>) {
        let mut all = self.0.lock();
        if matches!(event, Event::InitDone) {
            all.clear();
        }
        let mut note = |manifest: &Manifest| {
            let namespace = all.entry(manifest.namespace().unwrap_or_default()).or_default();
            namespace.insert(manifest.name_any(), Cluster::of(manifest));
        };
        match event {
            Event::Apply(manifest) => note(manifest),
            Event::InitDone => store.state().iter().for_each(|manifest| note(manifest)),
            Event::Delete(manifest) => {
                let namespace = all.get_mut(&manifest.namespace().unwrap_or_default());
                namespace.map(|datacenters| datacenters.remove(&manifest.name_any()));
                all.retain(|_, datacenters| !datacenters.is_empty());
            }
            Event::Init | Event::InitApply(_) => {}
        }
    }

    /// The datacenters that a generated object's labels point to.
    pub fn concerned_by(&self, object: &ObjectMeta) -> Vec<ObjectRef<Manifest>> {
        let (datacenter, label) = (object.label(keys::DATACENTER), object.label(keys::CLUSTER));
        self.find(object, |name, cluster| datacenter == Some(name) || label == Some(&cluster.label))
    }

    /// Those of the manifest's cluster, which can include itself.
    pub fn beside(&self, manifest: &Manifest, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        let own = Cluster::of(manifest);
        let found = self.find(&manifest.metadata, |_, cluster| cluster.prefix == own.prefix);
        found.iter().filter_map(|datacenter| store.get(datacenter)).collect()
    }

    /// Those that have the manifest's cluster name in other namespaces.
    pub fn namesakes(&self, manifest: &Manifest, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        let (all, own) = (self.0.lock(), Cluster::of(manifest));
        let elsewhere = all.iter().filter(|(namespace, _)| manifest.metadata.namespace.as_ref() != Some(namespace));
        let found = elsewhere.flat_map(|(namespace, datacenters)| {
            let alike = datacenters.iter().filter(|(_, cluster)| cluster.label == own.label);
            alike.filter_map(|(name, _)| store.get(&ObjectRef::new(name).within(namespace)))
        });
        found.filter(|other| other.cluster_name == manifest.cluster_name).collect()
    }

    pub fn in_namespace(&self, namespace: &str, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        let all = self.0.lock();
        let names = all.get(namespace).into_iter().flat_map(BTreeMap::keys);
        names.filter_map(|name| store.get(&ObjectRef::new(name).within(namespace))).collect()
    }

    fn find(&self, near: &ObjectMeta, wanted: impl Fn(&str, &Cluster) -> bool) -> Vec<ObjectRef<Manifest>> {
        let (all, namespace) = (self.0.lock(), near.namespace.as_deref().unwrap_or_default());
        let found = all.get(namespace).into_iter().flatten().filter(|(name, cluster)| wanted(name, cluster));
        found.map(|(name, _)| ObjectRef::new(name).within(namespace)).collect()
    }
}
