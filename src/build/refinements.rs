//! Refinements of the pod that are not worth a restart. A pod's revision leaves them out, so each reaches the template
//! at once and a pod at its next restart, and `RequiresUpdate` stays false.

use k8s_openapi::api::core::v1::PodSpec;

use super::containers::{READINESS_FAILURES, READINESS_SECONDS};
use super::medusa;
use super::secrets::PLAIN_CONFIG_KEY;
use crate::api::RESTORE_CONTAINER;
use crate::model::config::INPUT;
use crate::model::names::{BASE_CONFIG_CONTAINER, CONFIG_CONTAINER, MEDUSA_CONTAINER, SERVER_CONTAINER};

/// The pod as release 0.1.0 built it, whose digest pods carry.
pub fn unrefined(pod: &PodSpec) -> PodSpec {
    let mut pod = pod.clone();
    let builder = pod.init_containers.iter().flatten().find(|it| it.name == CONFIG_CONTAINER);
    let builders_resources = builder.and_then(|builder| builder.resources.clone());
    for container in pod.containers.iter_mut().chain(pod.init_containers.iter_mut().flatten()) {
        match container.name.as_str() {
            SERVER_CONTAINER => {
                let ours = (Some(READINESS_SECONDS), Some(READINESS_FAILURES));
                let probe = container.readiness_probe.as_mut();
                if let Some(probe) = probe.filter(|it| (it.period_seconds, it.failure_threshold) == ours) {
                    (probe.period_seconds, probe.failure_threshold) = (Some(1), None);
                }
            }
            BASE_CONFIG_CONTAINER if container.resources == builders_resources => container.resources = None,
            CONFIG_CONTAINER => {
                let env = container.env.as_deref_mut().unwrap_or_default();
                let hash = env.iter().find(|it| it.name == "CONFIG_HASH").and_then(|it| it.value.as_ref());
                let ours = hash.map(|hash| format!("{PLAIN_CONFIG_KEY}-{hash}"));
                let input = env.iter_mut().find(|it| it.name == INPUT);
                let source = input.and_then(|it| it.value_from.as_mut()?.secret_key_ref.as_mut());
                if let Some(source) = source.filter(|source| Some(&source.key) == ours.as_ref()) {
                    source.key = PLAIN_CONFIG_KEY.into();
                }
            }
            MEDUSA_CONTAINER => {
                container.lifecycle.iter_mut().for_each(|it| _ = it.pre_stop.take_if(|it| *it == medusa::stop_hook()));
                container.lifecycle.take_if(|lifecycle| *lifecycle == Default::default());
            }
            RESTORE_CONTAINER if container.command == medusa::restore_command() => container.command = None,
            _ => {}
        }
    }
    pod
}
