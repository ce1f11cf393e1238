//! The init container that says whether a pod's volumes hold data, before Cassandra is launched on them.

use k8s_openapi::api::core::v1::{Container, PodSpec, Volume, VolumeMount};

use crate::model::names::{DATA_CHECK_CONTAINER, SERVER_CONTAINER};

const SCRIPT: &str = include_str!("data_check.sh");

/// The check is no part of a pod's revision, so it reaches each pod with its next restart and causes none.
pub fn add_data_check(pod: &mut PodSpec) {
    let is_taken = pod.init_containers.iter().flatten().any(|it| it.name == DATA_CHECK_CONTAINER);
    let server = pod.containers.iter().find(|it| it.name == SERVER_CONTAINER).filter(|_| !is_taken);
    let Some(server) = server.cloned() else { return };
    let is_data = |mount: &VolumeMount| !pod.volumes.iter().flatten().any(|it| it.name == mount.name && is_scratch(it));
    let mounts: Vec<_> = server.volume_mounts.into_iter().flatten().filter(is_data).collect();
    let paths = mounts.iter().map(|mount| mount.mount_path.clone());
    let needs_variables = mounts.iter().any(|mount| mount.sub_path_expr.is_some());
    pod.init_containers.get_or_insert_default().push(Container {
        name: DATA_CHECK_CONTAINER.into(),
        command: Some(["/bin/sh", "-c", SCRIPT].map(String::from).into()),
        args: Some(["/dev/termination-log".into()].into_iter().chain(paths).collect()),
        volume_mounts: Some(mounts),
        env: server.env.filter(|_| needs_variables),
        env_from: server.env_from.filter(|_| needs_variables),
        image: server.image,
        image_pull_policy: server.image_pull_policy,
        security_context: server.security_context,
        // With the same resources, the pod's requests and its class of service stay as they are.
        resources: server.resources,
        ..Default::default()
    });
}

pub fn remove_data_check(pod: &mut PodSpec) {
    pod.init_containers.iter_mut().for_each(|all| all.retain(|it| it.name != DATA_CHECK_CONTAINER));
}

fn is_scratch(volume: &Volume) -> bool {
    volume.empty_dir.is_some() || volume.secret.is_some() || volume.config_map.is_some() || volume.projected.is_some()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    #[test]
    fn only_a_table_counts_as_data() {
        let cases = [
            (vec![], "empty"),
            (vec!["a/lost+found/1", "a/commitlog/CommitLog-7-1.log", "a/data/system/local-7a/backups/x"], "empty"),
            (vec!["a/data/system/local-7a/nb-1-big-Data.db"], "data"),
            (vec!["a/disk 1/data/shop/orders-1f/da-1-bti-Data.db"], "data"),
            (vec!["second volume/shop/orders-1f/nb-1-big-Data.db"], "data"),
        ];
        for (files, expected) in cases {
            let root = tempfile::tempdir().unwrap();
            for file in files.iter().map(|file| root.path().join(file)) {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, "").unwrap();
            }
            let [report, a, b] = ["report", "a", "second volume"].map(|name| root.path().join(name));
            assert!(Command::new("sh").args(["-c", super::SCRIPT]).args([&report, &a, &b]).status().unwrap().success());
            assert_eq!(fs::read_to_string(report).unwrap(), expected, "{files:?}");
        }
    }
}
