//! Reading the API server's answers so that one object cannot fail a whole list or watch.

use std::borrow::Cow;
use std::fmt::{self, Debug};

use kube::Resource;
use kube::api::ObjectMeta;
use kube::runtime::watcher::Event;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::Kind;
use crate::api::keys;
use crate::api::unreadable::{self, MAX_DEPTH};

/// An object, or the stand-in for an unreadable one.
#[derive(Clone, Debug, Serialize)]
pub struct Guarded<K, const IS_LISTED: bool = false>(pub K);

/// One from a list, a watch or its creation, which may lack its `managedFields`.
pub type Listed<K> = Guarded<K, true>;

pub fn plain<K>(event: Event<Listed<K>>) -> Event<K> {
    match event {
        Event::Apply(Guarded(object)) => Event::Apply(object),
        Event::Delete(Guarded(object)) => Event::Delete(object),
        Event::InitApply(Guarded(object)) => Event::InitApply(object),
        Event::Init => Event::Init,
        Event::InitDone => Event::InitDone,
    }
}

impl<K: Kind, const IS_LISTED: bool> Resource for Guarded<K, IS_LISTED> {
    type DynamicType = ();
    type Scope = K::Scope;

    fn kind(none: &()) -> Cow<'_, str> {
        K::kind(none)
    }

    fn group(none: &()) -> Cow<'_, str> {
        K::group(none)
    }

    fn version(none: &()) -> Cow<'_, str> {
        K::version(none)
    }

    fn plural(none: &()) -> Cow<'_, str> {
        K::plural(none)
    }

    fn metadata_api() -> bool {
        K::metadata_api()
    }

    fn meta(&self) -> &ObjectMeta {
        self.0.meta()
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        self.0.meta_mut()
    }
}

impl<'de, K: Kind, const IS_LISTED: bool> Deserialize<'de> for Guarded<K, IS_LISTED> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Half of an object's JSON says who manages its fields. That matters for one that is read to be applied.
        let managers = match &*K::kind(&()) {
            "Pod" | "PersistentVolumeClaim" => Managers::OfInherited,
            "CassandraDatacenter" => Managers::OfSpec,
            _ if IS_LISTED => Managers::OfInherited,
            _ => Managers::All,
        };
        let object = Shallow { depth: 0, managers, is_in_managers: false }.deserialize(deserializer)?;
        unreadable::read(object).map(Self).map_err(de::Error::custom)
    }
}

/// Which part of `managedFields` is read.
#[derive(Clone, Copy)]
enum Managers {
    All,
    /// Enough to tell who wrote restore variables.
    OfSpec,
    /// None, unless cass-operator made the object: a takeover needs those.
    OfInherited,
}

/// Reads any JSON, with null for what lies at `MAX_DEPTH`. serde_json can skip a value however deep it is.
#[derive(Clone, Copy)]
struct Shallow {
    depth: usize,
    managers: Managers,
    is_in_managers: bool,
}

impl<'de> DeserializeSeed<'de> for Shallow {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.depth == MAX_DEPTH {
            return IgnoredAny::deserialize(deserializer).map(|_| Value::Null);
        }
        deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

macro_rules! scalars {
    ($($visit:ident: $scalar:ty),*) => {$(
        fn $visit<E>(self, value: $scalar) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Shallow {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut kept = Map::<String, Value>::new();
        while let Some(key) = fields.next_key::<String>()? {
            // The API server sends the annotations first.
            let is_inherited = || kept.get("annotations").is_some_and(|all| all.get(keys::RESOURCE_HASH).is_some());
            let is_in_managers = self.is_in_managers || (self.depth == 2 && key == "managedFields");
            let is_skipped = match self.managers {
                Managers::All => false,
                Managers::OfSpec => is_in_managers && key == "f:status",
                Managers::OfInherited => is_in_managers && !self.is_in_managers && !is_inherited(),
            };
            if is_skipped {
                fields.next_value::<IgnoredAny>()?;
            } else {
                kept.insert(key, fields.next_value_seed(Self { is_in_managers, ..self })?);
            }
        }
        Ok(kept.into())
    }
}

#[cfg(test)]
mod tests {
    use k8s_openapi::api::apps::v1::StatefulSet;
    use k8s_openapi::api::core::v1::Pod;
    use kube::api::{ObjectList, WatchEvent};
    use serde_json::json;

    use super::*;
    use crate::api::Manifest;

    #[test]
    fn a_pod_is_read_whole_but_for_its_managers_in_whatever_order_an_event_has_its_keys() {
        let metadata = json!({
            "name": "p", "generation": 2, "deletionTimestamp": "2026-01-01T00:00:00Z", "annotations": {"managedFields": "\"\n"},
            "managedFields": [{"manager": "m", "fieldsV1": {"f:spec": {}}}],
        });
        let pod = json!({"metadata": metadata, "spec": {"containers": [{"name": "c"}]}, "status": {"podIP": "::1"}});
        let mut expected: Pod = serde_json::from_value(pod.clone()).unwrap();
        expected.metadata.managed_fields = None;

        for event in [format!(r#"{{"type":"ADDED","object":{pod}}}"#), format!(r#"{{"object":{pod},"type":"ADDED"}}"#)]
        {
            let WatchEvent::<Guarded<Pod>>::Added(read) = serde_json::from_str(&event).unwrap() else { panic!() };
            assert_eq!(read.0, expected);
        }
    }

    #[test]
    fn a_list_has_the_managers_only_of_what_cass_operator_made() {
        for (annotation, is_kept) in [(keys::RESOURCE_HASH, true), ("other", false)] {
            let set = json!({"metadata": {"name": "s", "annotations": {annotation: "x"}, "managedFields": [{}]}});
            let listed: Listed<StatefulSet> = serde_json::from_str(&set.to_string()).unwrap();
            let read: Guarded<StatefulSet> = serde_json::from_str(&set.to_string()).unwrap();
            assert_eq!([listed.0, read.0].map(|it| it.metadata.managed_fields.is_some()), [is_kept, true]);
        }
    }

    #[test]
    fn a_datacenter_has_the_managers_of_its_spec_and_all_of_that_spec() {
        let datacenter = |fields: Value| {
            let config = json!({"a": {"managedFields": {"f:status": 1}}});
            json!({"metadata": {"name": "d", "managedFields": [{"fieldsV1": fields}]}, "spec": {"config": config}})
        };
        let stored = datacenter(json!({"f:spec": {"f:size": {}}, "f:status": {"f:version": {}}}));
        let read = Shallow { depth: 0, managers: Managers::OfSpec, is_in_managers: false }.deserialize(stored).unwrap();
        assert_eq!(read, datacenter(json!({"f:spec": {"f:size": {}}})));
    }

    #[test]
    fn nesting_is_read_whole_or_refused_and_never_fails_the_list() {
        for levels in [MAX_DEPTH - 3, MAX_DEPTH - 2, 5000] {
            let config = format!("{}1{}", r#"{"a":"#.repeat(levels), "}".repeat(levels));
            let spec = format!(
                r#"{{"clusterName":"c","serverType":"cassandra","serverVersion":"5.0.4","size":1,"storageConfig":{{}},"config":{config}}}"#
            );
            let list = format!(r#"{{"items":[{{"metadata":{{"name":"dc1"}},"spec":{spec}}}]}}"#);
            let Guarded(read) = serde_json::from_str::<ObjectList<Guarded<Manifest>>>(&list).unwrap().items.remove(0);
            let read = read.spec.map(|spec| json!(spec.config).to_string()).map_err(|problem| problem.field);
            assert_eq!(read, if levels == MAX_DEPTH - 3 { Ok(config) } else { Err("spec.config".into()) });
        }
    }
}
