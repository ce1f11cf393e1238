//! `new-datacenter`: the Secrets and the manifest with which a datacenter elsewhere joins this one's cluster.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, bail, ensure};
use clap::Args;
use k8s_openapi::api::core::v1::Secret;
use serde_json::json;

use super::cluster::Cluster;
use super::{documents, export, print, snapshot};
use crate::api::{DatacenterSpec, Manifest, TlsStages, keys, non_empty};
use crate::build::clone_manifest::drop_own_settings;
use crate::model::names::{dns_label, is_subdomain};
use crate::model::ring::{Replication, is_system};
use crate::model::tls::Source;
use crate::model::{self, ConditionType, Names, Settings};
use crate::plan::snapshot::World;

const SEEDS: usize = 3;
/// The annotations that hold for the whole cluster. The others are about one datacenter, or ask for something once.
const SHARED_ANNOTATIONS: [&str; 4] =
    [keys::ALLOW_CONFIG_KEYS, keys::SKIP_USER_CREATION, keys::TURN_LENGTH, keys::USE_NEW_CONFIG_BUILDER];

#[derive(Args)]
pub struct Options {
    /// The CassandraDatacenter to copy from
    source: String,
    /// The name of the new one
    name: String,
    /// A keyspace to copy, and its replicas; by default every keyspace, with as many as the source has
    #[arg(long, value_name = "NAME=REPLICAS", value_parser = keyspace)]
    keyspace: Vec<(String, u32)>,
}

fn keyspace(text: &str) -> Result<(String, u32), &'static str> {
    let parsed = text.split_once('=').and_then(|(name, replicas)| Some((name.into(), replicas.parse().ok()?)));
    parsed.ok_or("write it like shop=3")
}

pub async fn new_datacenter(cluster: Cluster, options: Options) -> anyhow::Result<()> {
    ensure!(
        is_subdomain(&options.name),
        "{:?} cannot be a name; use lower-case letters, digits and dashes",
        options.name
    );
    let live: Manifest = cluster.get(&options.source).await?;
    let settings = Settings::default().with(&live.status.operator_settings);
    let snapshot = snapshot::take(&cluster, live, &settings, true).await?;
    let world = &snapshot.world;
    let spec = world.manifest.spec.as_ref().ok().context("the source's spec cannot be read; correct it first")?;
    check(world, spec, &options.name)?;
    let keyspaces = match (options.keyspace.is_empty(), keyspaces(world)) {
        (false, _) => options.keyspace.into_iter().collect(),
        (true, Some(all)) => all,
        (true, None) => {
            let cause = snapshot.unasked.unwrap_or("they do not list the keyspaces".into());
            bail!("the nodes could not be asked: {cause}; name each keyspace with --keyspace")
        }
    };

    let names = world.names(spec);
    let (mut objects, copies) = (Vec::new(), shared_secrets(spec, &names));
    for (name, copy) in &copies {
        let Secret { data, type_, .. } = cluster.get(name).await?;
        objects.push(json!(Secret {
            metadata: kube::api::ObjectMeta { name: Some(copy.clone()), ..Default::default() },
            data,
            type_,
            ..Default::default()
        }));
    }
    let mut manifest = export::clean(cluster.get(&options.source).await?);
    let mut annotations = world.manifest.metadata.annotations.clone().unwrap_or_default();
    annotations.retain(|key, _| SHARED_ANNOTATIONS.contains(&&**key));
    manifest["metadata"] = json!({"name": options.name});
    let edit = json!({
        "metadata": {"annotations": (!annotations.is_empty()).then_some(annotations)},
        "spec": {
            "datacenterName": null,
            "additionalSeeds": seeds(world),
            "superuserSecretName": non_empty(&spec.superuser_secret_name).unwrap_or(&names.superuser_secret()),
        },
    });
    json_patch::merge(&mut manifest, &edit);
    manifest["spec"]["rebuild"] = json!({"sourceDatacenter": names.datacenter, "keyspaces": keyspaces});
    if let Some(copy) = copies.get(&names.authority_secret()) {
        manifest["spec"]["tls"]["authoritySecret"] = json!(copy);
    }
    drop_own_settings(&mut manifest["spec"]);
    objects.push(manifest);

    let others = named_secrets(spec).into_iter().filter(|name| !copies.contains_key(*name));
    others.for_each(|name| eprintln!("note: the new datacenter also needs a Secret {name:?}, which is not printed"));
    eprintln!("note: check the racks' zones and the storage class, and keep the Secrets out of Git");
    let list = || json!({"apiVersion": "v1", "kind": "List", "items": objects});
    print(&if cluster.wants_json { format!("{:#}\n", list()) } else { documents::write(&objects)? })
}

fn check(world: &World, spec: &DatacenterSpec, name: &str) -> anyhow::Result<()> {
    let (manifest, status) = (&world.manifest, &world.manifest.status);
    ensure!(!manifest.is_under_k8ssandra(), "k8ssandra-operator manages the source; add it to the K8ssandraCluster");
    ensure!(status.is_true(ConditionType::Ready), "the source is not Ready; `kubectl cassandra status` says why");
    // The new nodes could not tell which stage to begin at.
    for kind in [ConditionType::MajorUpgrade, ConditionType::ChangingEncryption] {
        ensure!(!status.is_true(kind), "the source has the condition {kind}; finish or undo that first");
    }
    let is_taken =
        name == manifest.name_in_cassandra() || world.other_datacenters().iter().flatten().any(|it| it == name);
    ensure!(!is_taken, "the cluster already has a datacenter {name}; choose another name");
    let has_own_authority = model::read_config(spec, &world.secrets).is_ok_and(|it| it.wants_generated_keystore());
    ensure!(
        !has_own_authority,
        "no other datacenter trusts the source's generated keystore; move it to spec.tls first"
    );
    Ok(())
}

/// `None` if the schema is unknown.
fn keyspaces(world: &World) -> Option<BTreeMap<String, u32>> {
    let mut copied = BTreeMap::new();
    for (name, replication) in world.schema.as_ref()?.keyspaces.iter().filter(|(name, _)| !is_system(name)) {
        let Replication::PerDatacenter(replicas) = replication else {
            eprintln!("warning: keyspace {name} is left out, since it lacks a plain NetworkTopologyStrategy");
            continue;
        };
        let here = replicas.get(world.manifest.name_in_cassandra()).filter(|count| **count > 0);
        copied.extend(here.map(|count| (name.clone(), *count)));
    }
    Some(copied)
}

/// One address from each rack first.
fn seeds(world: &World) -> Vec<&str> {
    let (mut nodes, mut racks) = (Vec::from_iter(world.manifest.status.node_statuses.values()), BTreeSet::new());
    let further: Vec<_> = nodes.extract_if(.., |node| !racks.insert(node.rack.clone())).collect();
    nodes.into_iter().chain(further).filter_map(|node| node.ip.as_deref()).take(SEEDS).collect()
}

/// The Secrets that have to be the same in every datacenter, each with the name of its copy.
fn shared_secrets(spec: &DatacenterSpec, names: &Names) -> BTreeMap<String, String> {
    let superuser = non_empty(&spec.superuser_secret_name).map_or(names.superuser_secret(), String::from);
    let users = spec.users.iter().map(|user| user.secret_name.clone());
    let logins = users.chain([superuser]).chain(spec.medusa.as_ref().map(|_| names.medusa_secret()));
    let mut all: BTreeMap<_, _> = logins.map(|name| (name.clone(), name)).collect();
    if TlsStages::wanted(spec).is_on() {
        // Under its own name, the other operator would take the authority for one that it has to renew.
        let copy = Source::named(spec).map_or(format!("{}-authority", dns_label(&names.cluster)), |(_, it)| it.into());
        all.insert(Source::secret_name(spec, names), copy);
    }
    all
}

fn named_secrets(spec: &DatacenterSpec) -> BTreeSet<&str> {
    let management = spec.management_api_auth.manual.iter();
    let management = management.flat_map(|tls| [&*tls.client_secret_name, &*tls.server_secret_name]);
    let medusa = spec.medusa.iter().flat_map(model::medusa::mounted_secrets).map(|(_, name, _)| name);
    non_empty(&spec.config_secret).into_iter().chain(management).chain(medusa).collect()
}
