//! Reading and changing the metadata of one object.

use std::collections::BTreeMap;
use std::fmt::Debug;

use k8s_openapi::Resource;
use kube::api::ObjectMeta;

use super::record::Record;

/// Reading an object's labels and annotations.
pub trait Metadata {
    fn label(&self, key: &str) -> Option<&str>;
    fn annotation(&self, key: &str) -> Option<&str>;
    fn name(&self) -> &str;
    fn record(&self) -> Record<'_>;
}

impl Metadata for ObjectMeta {
    fn label(&self, key: &str) -> Option<&str> {
        self.labels.as_ref()?.get(key).map(String::as_str)
    }

    fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations.as_ref()?.get(key).map(String::as_str)
    }

    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn record(&self) -> Record<'_> {
        Record::on(self)
    }
}

/// One particular object. Another of the same name is never touched in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub kind: &'static str,
    pub name: String,
    pub uid: String,
}

impl Target {
    pub fn of<K: Resource + k8s_openapi::Metadata<Ty = ObjectMeta>>(object: &K) -> Self {
        let metadata = object.metadata();
        Self { kind: K::KIND, name: metadata.name().into(), uid: metadata.uid.clone().unwrap_or_default() }
    }
}

/// Keys to set, or with `None` to remove.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MetadataPatch {
    pub labels: BTreeMap<String, Option<String>>,
    pub annotations: BTreeMap<String, Option<String>>,
}

impl MetadataPatch {
    pub fn changes(&self, live: &ObjectMeta) -> bool {
        self.labels.iter().any(|(key, value)| live.label(key) != value.as_deref())
            || self.annotations.iter().any(|(key, value)| live.annotation(key) != value.as_deref())
    }

    pub fn label(mut self, key: &str, value: Option<&str>) -> Self {
        self.labels.insert(key.into(), value.map(String::from));
        self
    }

    pub fn annotation(mut self, key: &str, value: Option<&str>) -> Self {
        self.annotations.insert(key.into(), value.map(String::from));
        self
    }
}
