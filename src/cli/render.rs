//! `render`: the objects that a manifest yields, with no cluster.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{bail, ensure};
use clap::Args;
use k8s_openapi::api::core::v1::Secret;
use kube::Resource;
use serde::Deserialize;
use serde_json::{Value, json};

use super::documents;
use crate::api::{Manifest, Problem, keys, non_empty};
use crate::build::{self, Object};
use crate::model::tls::Source;
use crate::model::{Datacenter, Metadata, Names, Secrets, Settings, config, names};

#[derive(Args)]
#[command(mut_arg("filename", |flag| flag.required(true)))]
pub struct Options {
    #[command(flatten)]
    files: documents::Files,
    #[command(flatten)]
    settings: Settings,
}

pub fn render(options: &Options) -> anyhow::Result<String> {
    let inputs = options.files.read()?.objects;
    let manifests = inputs.iter().filter(|input| input["kind"] == *Manifest::kind(&()));
    let manifests: Vec<_> = manifests.map(read_manifest).collect::<anyhow::Result<_>>()?;
    ensure!(!manifests.is_empty(), "the input has no CassandraDatacenter");

    let (mut output, mut refused) = (Output::default(), 0);
    for manifest in &manifests {
        let objects = objects(manifest, &secrets_beside(manifest, &inputs), &options.settings);
        if let Err(problems) = objects.and_then(|objects| output.add(manifest, objects)) {
            problems.iter().for_each(|problem| eprintln!("error: {}: {problem}", manifest.metadata.name()));
            refused += 1;
        }
    }
    ensure!(refused == 0, "{refused} of {} datacenters refused", manifests.len());
    documents::write(&output.objects)
}

pub fn read_manifest(input: &Value) -> anyhow::Result<Manifest> {
    let expected = Manifest::api_version(&());
    ensure!(input["apiVersion"] == *expected, "apiVersion: is {}; use {expected}", input["apiVersion"]);
    let mut manifest: Manifest = serde_path_to_error::deserialize(input)?;
    if !names::is_subdomain(manifest.metadata.name()) {
        bail!("metadata.name: is {:?}; use lower-case letters, digits and dashes", manifest.metadata.name());
    }
    let top_level = input.as_object().into_iter().flat_map(|fields| fields.keys());
    let unknown = top_level.filter(|key| !["apiVersion", "kind", "metadata", "spec", "status"].contains(&key.as_str()));
    manifest.unknown_fields.extend(unknown.cloned());
    Ok(manifest)
}

pub fn secrets_beside(manifest: &Manifest, inputs: &[Value]) -> Secrets {
    let secrets = inputs.iter().filter(|input| input["kind"] == "Secret");
    let secrets = secrets.filter_map(|input| Secret::deserialize(input).ok());
    let beside = secrets.filter(|secret| {
        secret.metadata.namespace.is_none() || secret.metadata.namespace == manifest.metadata.namespace
    });
    beside.map(|secret| (secret.metadata.name().to_owned(), Arc::new(secret))).collect()
}

fn objects(manifest: &Manifest, secrets: &Secrets, settings: &Settings) -> Result<Vec<Object>, Vec<Problem>> {
    let warn = |warning: Problem| eprintln!("warning: {}: {warning}", manifest.metadata.name());
    let spec = manifest.spec.as_ref().map_err(|problem| vec![problem.clone()]);
    let dc = spec.and_then(|spec| {
        if let Some(name) = non_empty(&spec.config_secret).filter(|name| !secrets.contains_key(*name)) {
            return Err(vec![Problem::new(
                "spec.configSecret",
                format!("Secret {name:?} is not in the input; add it with another -f"),
            )]);
        }
        let names = Names::new(&manifest.metadata, spec, non_empty(&manifest.status.datacenter_name));
        Datacenter::new(manifest, spec, names, secrets, settings)
    });
    // A misspelt field is often why a manifest is refused.
    manifest.unknown_fields().for_each(warn);
    let dc = dc?;
    build::warnings(&dc).into_iter().for_each(warn);
    let problems = build::startup(&dc).map_or(vec![], |startup| config::check::problems(&dc, &startup, &[]));
    if !problems.is_empty() {
        return Err(problems);
    }

    let sets = dc.racks.iter().zip(dc.rack_sizes(|_| 0));
    let sets = sets.map(|(rack, size)| {
        let mut set = build::stateful_set(&dc, rack, size);
        let pod = set.spec.get_or_insert_default().template.spec.get_or_insert_default();
        build::set_restore_variables(pod, manifest.restore_env.as_ref());
        build::add_data_check(pod);
        Object::StatefulSet(set.into())
    });
    let keystore = build::keystore_secrets(&dc).into_iter().flat_map(|secrets| [secrets.authority, secrets.keystore]);
    let authority = Source::named(dc.spec).is_none().then(|| build::authority_metadata(&dc));
    let tls = authority.into_iter().chain([build::stores_metadata(&dc)]).filter(|_| dc.tls.stages.is_on());
    let tls = tls.map(|metadata| Secret { metadata, ..Default::default() });
    let generated =
        build::login_secrets(&dc).into_iter().chain(keystore).chain(tls).map(|secret| Object::Secret(secret.into()));
    Ok(sets.chain(build::supporting_objects(&dc, &build::Availability::at_rest(&dc))).chain(generated).collect())
}

#[derive(Default)]
struct Output {
    objects: Vec<Value>,
    /// The datacenter and cluster that made each object, by namespace, kind and name.
    makers: BTreeMap<(Option<String>, &'static str, String), (String, String)>,
}

impl Output {
    fn add(&mut self, manifest: &Manifest, objects: Vec<Object>) -> Result<(), Vec<Problem>> {
        let cluster = manifest.spec.as_ref().map(|spec| spec.cluster_name.clone()).unwrap_or_default();
        for object in objects {
            let (metadata, name) = (object.metadata(), object.metadata().name());
            let key = (metadata.namespace.clone(), object.kind(), name.to_owned());
            let is_shared = metadata.label(keys::DATACENTER).is_none()
                || ["-superuser", "-medusa"].iter().any(|end| name.ends_with(end) && object.kind() == "Secret");
            match self.makers.insert(key, (manifest.metadata.name().into(), cluster.clone())) {
                None => self.objects.push(json!(object)),
                Some((_, theirs)) if is_shared && theirs == cluster => {}
                Some((other, _)) => {
                    let message =
                        format!("the derived name {name:?} collides with one of datacenter {other}; rename either");
                    return Err(vec![Problem::new("spec.clusterName", message)]);
                }
            }
        }
        Ok(())
    }
}
