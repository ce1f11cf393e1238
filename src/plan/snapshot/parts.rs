//! The entries of a pod spec's lists to which other writers add.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use k8s_openapi::api::core::v1::PodSpec;

use crate::api::{RESTORE_CONTAINER, RESTORE_VARIABLES, non_empty};
use crate::model::names::DATA_CHECK_CONTAINER;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part<'a> {
    Container(&'a str),
    Volume(&'a str),
    Mount { container: &'a str, path: &'a str },
    Variable { container: &'a str, name: &'a str, value: Option<&'a str> },
}

impl Part<'_> {
    /// Only for this process's memory.
    pub fn key(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }
}

/// Without the data check and the restore variables, which come and go with no restart.
pub fn parts(spec: &PodSpec) -> impl Iterator<Item = Part<'_>> {
    let containers = spec.init_containers.iter().flatten().chain(&spec.containers);
    let of_containers = containers.filter(|it| it.name != DATA_CHECK_CONTAINER).flat_map(|it| {
        let container = it.name.as_str();
        let env = it.env.iter().flatten();
        let env = env.filter(move |it| container != RESTORE_CONTAINER || !RESTORE_VARIABLES.contains(&&*it.name));
        let env = env.map(move |it| Part::Variable { container, name: &it.name, value: non_empty(&it.value) });
        let mounts = it.volume_mounts.iter().flatten().map(move |it| Part::Mount { container, path: &it.mount_path });
        [Part::Container(container)].into_iter().chain(env).chain(mounts)
    });
    of_containers.chain(spec.volumes.iter().flatten().map(|volume| Part::Volume(&volume.name)))
}
