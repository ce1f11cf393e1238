//! Laying the user's pod template over the operator's parts. An entry that the user names replaces ours whole.

use k8s_openapi::DeepMerge;
use k8s_openapi::api::core::v1::{Container, ContainerPort, EnvVar, SecurityContext, VolumeMount};

use super::unless_empty;
use crate::api::non_empty;
use crate::model::names;

/// The user's entries, then those of ours that clash with none before them.
pub fn theirs_then_ours<T>(theirs: Option<Vec<T>>, ours: Vec<T>, clash: impl Fn(&T, &T) -> bool) -> Option<Vec<T>> {
    let mut all = theirs.unwrap_or_default();
    for entry in ours {
        if !all.iter().any(|earlier| clash(earlier, &entry)) {
            all.push(entry);
        }
    }
    unless_empty(all)
}

/// Mounting a volume elsewhere moves it. A part of a volume is only an addition, and so is the data: moved, it would
/// leave Cassandra writing to the container.
pub fn mounts_clash(theirs: &VolumeMount, ours: &VolumeMount) -> bool {
    let is_part = non_empty(&theirs.sub_path).or(non_empty(&theirs.sub_path_expr)).is_some();
    let moves = theirs.name == ours.name && !is_part && ours.name != names::DATA_VOLUME;
    moves || theirs.mount_path.trim_end_matches('/') == ours.mount_path.trim_end_matches('/')
}

fn ports_clash(a: &ContainerPort, b: &ContainerPort) -> bool {
    let protocol = |port: &ContainerPort| non_empty(&port.protocol).unwrap_or("TCP").to_owned();
    a.name == b.name || (a.container_port == b.container_port && protocol(a) == protocol(b))
}

/// Kubernetes expands `$(NAME)` only from earlier entries, so those of ours that the user refers to go first.
fn env(theirs: Vec<EnvVar>, mut ours: Vec<EnvVar>) -> Option<Vec<EnvVar>> {
    ours.retain(|ours| theirs.iter().all(|theirs| theirs.name != ours.name));
    let (referred_to, rest): (Vec<_>, Vec<_>) = ours.into_iter().partition(|ours| {
        let reference = format!("$({})", ours.name);
        theirs.iter().any(|theirs| theirs.value.as_ref().is_some_and(|value| value.contains(&reference)))
    });
    unless_empty([referred_to, theirs, rest].concat())
}

fn security_context(theirs: Option<SecurityContext>, ours: Option<SecurityContext>) -> Option<SecurityContext> {
    let (Some(theirs), Some(mut merged)) = (theirs.clone(), ours.clone()) else { return theirs.or(ours) };
    let adds_capabilities = theirs.capabilities.as_ref().is_some_and(|capabilities| capabilities.add.is_some());
    if theirs.privileged == Some(true) || theirs.run_as_user == Some(0) || adds_capabilities {
        // They want privileges, which our restrictions would undo or make invalid.
        merged = SecurityContext { read_only_root_filesystem: merged.read_only_root_filesystem, ..Default::default() };
    }
    merged.merge_from(theirs);
    Some(merged)
}

pub fn container(theirs: Container, ours: Container) -> Container {
    let has_own_image = non_empty(&theirs.image).is_some();
    // Our arguments suit our command only.
    let args = if theirs.command.is_some() { theirs.args } else { theirs.args.or(ours.args) };
    let mut lifecycle = theirs.lifecycle;
    if let Some(ours) = ours.lifecycle {
        let lifecycle = lifecycle.get_or_insert_default();
        lifecycle.pre_stop = lifecycle.pre_stop.take().or(ours.pre_stop);
    }
    Container {
        image: if has_own_image { theirs.image } else { ours.image },
        image_pull_policy: theirs.image_pull_policy.or(ours.image_pull_policy.filter(|_| !has_own_image)),
        command: theirs.command.or(ours.command),
        args,
        env: env(theirs.env.unwrap_or_default(), ours.env.unwrap_or_default()),
        ports: theirs_then_ours(theirs.ports, ours.ports.unwrap_or_default(), ports_clash),
        volume_mounts: theirs_then_ours(theirs.volume_mounts, ours.volume_mounts.unwrap_or_default(), mounts_clash),
        // cass-operator wrote `resources: {}` into users' templates, where it means unset.
        resources: theirs.resources.filter(|resources| *resources != Default::default()).or(ours.resources),
        liveness_probe: theirs.liveness_probe.or(ours.liveness_probe),
        readiness_probe: theirs.readiness_probe.or(ours.readiness_probe),
        security_context: security_context(theirs.security_context, ours.security_context),
        lifecycle,
        ..theirs
    }
}

/// The user's containers in their order, merged with ours of the same name. Each of ours that they left out goes
/// last or, with `keep_our_order`, before the next of ours that they listed.
pub fn containers(mut all: Vec<Container>, ours: Vec<Container>, keep_our_order: bool) -> Vec<Container> {
    let order: Vec<String> = ours.iter().map(|ours| ours.name.clone()).collect();
    for (index, ours) in ours.into_iter().enumerate() {
        if let Some(theirs) = all.iter_mut().find(|theirs| theirs.name == ours.name) {
            *theirs = container(std::mem::take(theirs), ours);
        } else {
            let next = all.iter().position(|listed| keep_our_order && order[index..].contains(&listed.name));
            all.insert(next.unwrap_or(all.len()), ours);
        }
    }
    all
}
