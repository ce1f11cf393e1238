//! Which datacenters belong to which Cassandra cluster, since every event and every pass asks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use kube::ResourceExt;
use kube::api::ObjectMeta;
use kube::runtime::reflector::{ObjectRef, Store};
use kube::runtime::watcher::Event;
use parking_lot::Mutex;

use crate::api::{Manifest, keys};
use crate::model::Metadata;
use crate::model::names::{dns_label, label_value};

/// By namespace.
#[derive(Default)]
pub struct Clusters(Mutex<HashMap<String, Datacenters>>);

#[derive(Default)]
struct Datacenters {
    by_name: BTreeMap<String, Cluster>,
    /// Their names by their cluster's label, so that an event costs the same however many there are.
    by_label: HashMap<String, BTreeSet<String>>,
}

impl Datacenters {
    fn insert(&mut self, manifest: &Manifest) {
        let (name, cluster) = (manifest.name_any(), Cluster::of(manifest));
        self.remove(&name);
        self.by_label.entry(cluster.label.clone()).or_default().insert(name.clone());
        self.by_name.insert(name, cluster);
    }

    fn remove(&mut self, name: &str) {
        let Some(Cluster { label, .. }) = self.by_name.remove(name) else { return };
        let mut names = self.by_label.remove(&label).unwrap_or_default();
        names.remove(name);
        self.by_label.extend((!names.is_empty()).then_some((label, names)));
    }

    fn labelled(&self, label: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.by_label.get(label).into_iter().flatten().map(String::as_str)
    }
}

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
        let mut note =
            |manifest: &Manifest| all.entry(manifest.namespace().unwrap_or_default()).or_default().insert(manifest);
        match event {
            Event::Apply(manifest) => note(manifest),
            Event::InitDone => store.state().iter().for_each(|manifest| note(manifest)),
            Event::Delete(manifest) => {
                all.entry(manifest.namespace().unwrap_or_default()).or_default().remove(&manifest.name_any());
                all.retain(|_, datacenters| !datacenters.by_name.is_empty());
            }
            Event::Init | Event::InitApply(_) => {}
        }
    }

    /// The datacenters that a generated object's labels point to.
    pub fn concerned_by(&self, object: &ObjectMeta) -> Vec<ObjectRef<Manifest>> {
        let (all, namespace) = (self.0.lock(), object.namespace.as_deref().unwrap_or_default());
        let Some(datacenters) = all.get(namespace) else { return vec![] };
        let named = object.label(keys::DATACENTER).filter(|name| datacenters.by_name.contains_key(*name));
        let of_cluster = object.label(keys::CLUSTER).into_iter().flat_map(|label| datacenters.labelled(label));
        let names: BTreeSet<_> = of_cluster.chain(named).collect();
        names.into_iter().map(|name| ObjectRef::new(name).within(namespace)).collect()
    }

    /// Those of the manifest's cluster, which can include itself.
    pub fn beside(&self, manifest: &Manifest, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        let prefix = Cluster::of(manifest).prefix;
        self.find(&manifest.namespace().unwrap_or_default(), store, |cluster| cluster.prefix == prefix)
    }

    /// Those that have the manifest's cluster name in other namespaces.
    pub fn namesakes(&self, manifest: &Manifest, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        let (all, own) = (self.0.lock(), Cluster::of(manifest));
        let elsewhere = all.iter().filter(|(namespace, _)| manifest.metadata.namespace.as_ref() != Some(namespace));
        let found = elsewhere.flat_map(|(namespace, datacenters)| {
            datacenters.labelled(&own.label).filter_map(|name| store.get(&ObjectRef::new(name).within(namespace)))
        });
        found.filter(|other| other.cluster_name == manifest.cluster_name).collect()
    }

    pub fn in_namespace(&self, namespace: &str, store: &Store<Manifest>) -> Vec<Arc<Manifest>> {
        self.find(namespace, store, |_| true)
    }

    fn find(&self, namespace: &str, store: &Store<Manifest>, wanted: impl Fn(&Cluster) -> bool) -> Vec<Arc<Manifest>> {
        let all = self.0.lock();
        let found = all.get(namespace).into_iter().flat_map(|it| &it.by_name).filter(|(_, cluster)| wanted(cluster));
        found.filter_map(|(name, _)| store.get(&ObjectRef::new(name).within(namespace))).collect()
    }
}

#[cfg(test)]
mod tests {
    use kube::runtime::reflector;
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn an_object_concerns_the_present_datacenters_of_its_cluster_and_the_one_that_it_names() {
        let (clusters, (store, _writer)) = (Clusters::default(), reflector::store());
        let manifest = |name, cluster| {
            from_value(json!({"metadata": {"name": name, "namespace": "n"}, "spec": {"clusterName": cluster}})).unwrap()
        };
        for (name, cluster) in [("a", "x"), ("b", "x"), ("c", "x"), ("d", "y"), ("c", "z")] {
            clusters.follow(&Event::Apply(manifest(name, cluster)), &store);
        }
        clusters.follow(&Event::Delete(manifest("b", "x")), &store);
        let concerned = |namespace, datacenter| {
            let labels = json!({keys::CLUSTER: "x", keys::DATACENTER: datacenter});
            let object = from_value(json!({"namespace": namespace, "labels": labels})).unwrap();
            clusters.concerned_by(&object).into_iter().map(|it| it.name).collect::<String>()
        };
        let found = [("n", "a"), ("n", "b"), ("n", "d"), ("other", "a")].map(|(within, name)| concerned(within, name));
        assert_eq!(found, ["a", "a", "ad", ""]);
    }
}
