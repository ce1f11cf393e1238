//! `clone`: the manifest of a new cluster that starts on a backup.

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use kube::ResourceExt;
use serde_json::json;

use super::cluster::Cluster;
use super::{documents, export, print};
use crate::api::{Manifest, MedusaBackup, non_empty};
use crate::build::clone_manifest;
use crate::controllers::observe;
use crate::model::medusa;
use crate::model::names::{dns_label, is_subdomain};

#[derive(Args)]
pub struct Options {
    /// The CassandraDatacenter that made the backup
    source: String,
    /// The name of the new one
    name: String,
    /// The MedusaBackup; by default, the source's newest
    #[arg(long)]
    backup: Option<String>,
    /// The new cluster's name; by default, that of the new datacenter
    #[arg(long)]
    cluster_name: Option<String>,
}

pub async fn clone(cluster: Cluster, Options { source, name, backup, cluster_name }: Options) -> anyhow::Result<()> {
    ensure!(is_subdomain(&name), "{name:?} cannot be a name; use lower-case letters, digits and dashes");
    let (live, cluster_name) = (cluster.get::<Manifest>(&source).await?, cluster_name.unwrap_or(name.clone()));
    ensure!(
        dns_label(&cluster_name) != dns_label(&live.cluster_name),
        "the clone would join the source's cluster; give it another with --cluster-name"
    );
    let all = cluster.list::<MedusaBackup>().await?;
    let found =
        medusa::newest_backup(&live, all.iter().map(|it| &**it), non_empty(&backup)).map_err(|it| anyhow!(it))?;
    let spec = export::clean(cluster.get(&source).await?)["spec"].take();
    let mut clone = clone_manifest::of_clone(&live, spec, found, (&name, &cluster_name)).map_err(|it| anyhow!(it))?;
    let objects = observe::objects(cluster.api(), &live, None).await.context("cannot read the source's objects")?;
    if !observe::world_of(live.into(), vec![], objects).verifies_store() {
        clone_manifest::skip_store_verification(&mut clone);
    }

    eprintln!(
        "note: it starts on backup {}, and has no backups of its own unless you add spec.medusa",
        found.name_any()
    );
    eprintln!("note: the source's labels and shared volumes are left out; in another namespace, copy its Secrets");
    let clone = json!(clone);
    print(&if cluster.wants_json { format!("{clone:#}\n") } else { documents::write(&[clone])? })
}
