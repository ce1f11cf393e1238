//! Reading an object without its `managedFields`, which are the costliest part of it to parse.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use kube::Resource;
use kube::api::ObjectMeta;
use kube::runtime::watcher::Event;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::kubernetes::Kind;

#[derive(Clone, Debug)]
pub struct Lean<K>(pub K);

pub fn plain<K>(event: Event<Lean<K>>) -> Event<K> {
    match event {
        Event::Apply(Lean(object)) => Event::Apply(object),
        Event::Delete(Lean(object)) => Event::Delete(object),
        Event::InitApply(Lean(object)) => Event::InitApply(object),
        Event::Init => Event::Init,
        Event::InitDone => Event::InitDone,
    }
}

impl<K: Kind> Resource for Lean<K> {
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

    fn meta(&self) -> &ObjectMeta {
        self.0.meta()
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        self.0.meta_mut()
    }
}

impl<'de, K: Kind> Deserialize<'de> for Lean<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader(PhantomData))
    }
}

struct Reader<K>(PhantomData<K>);

impl<'de, K: Kind> Visitor<'de> for Reader<K> {
    type Value = Lean<K>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Kubernetes object")
    }

    fn visit_map<A: MapAccess<'de>>(self, all: A) -> Result<Self::Value, A::Error> {
        let mut fields = Fields { all, metadata: ObjectMeta::default() };
        let mut object = K::deserialize(MapAccessDeserializer::new(&mut fields))?;
        *object.meta_mut() = fields.metadata;
        Ok(Lean(object))
    }
}

/// Passes on an object's fields, but for its metadata, which it reads itself.
struct Fields<A> {
    all: A,
    metadata: ObjectMeta,
}

#[derive(Deserialize)]
struct Metadata {
    #[serde(rename = "managedFields", default)]
    _skipped: IgnoredAny,
    #[serde(flatten)]
    kept: ObjectMeta,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        while let Some(key) = self.all.next_key::<String>()? {
            if key != "metadata" {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            self.metadata = self.all.next_value::<Metadata>()?.kept;
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.all.next_value_seed(seed)
    }
}

#[cfg(test)]
mod tests {
    use k8s_openapi::api::core::v1::Pod;
    use kube::api::WatchEvent;
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_managed_fields_are_lost_in_whatever_order_an_event_has_its_keys() {
        let metadata = json!({
            "name": "p", "generation": 2, "deletionTimestamp": "2026-01-01T00:00:00Z", "annotations": {"a": "\"\n"},
            "managedFields": [{"manager": "m", "fieldsV1": {"f:spec": {}}}],
        });
        let pod = json!({"metadata": metadata, "spec": {"containers": [{"name": "c"}]}, "status": {"podIP": "::1"}});
        let mut expected: Pod = serde_json::from_value(pod.clone()).unwrap();
        expected.metadata.managed_fields = None;
        for event in [format!(r#"{{"type":"ADDED","object":{pod}}}"#), format!(r#"{{"object":{pod},"type":"ADDED"}}"#)]
        {
            let WatchEvent::<Lean<Pod>>::Added(Lean(read)) = serde_json::from_str(&event).unwrap() else { panic!() };
            assert_eq!(read, expected);
        }
    }
}
