//! Finding a resource's cluster, and logging in to it.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::runtime::reflector::ObjectRef;

use super::{Halt, Step};
use crate::api::{CqlTarget, CqlTls, ExternalTarget, ManagedTarget, Manifest, non_empty};
use crate::clients::cql::{self, Connection, Tls};
use crate::clients::kubernetes::Namespace;
use crate::clients::verifying;
use crate::controllers::context::Context;
use crate::controllers::observe;
use crate::model::cql::{ContactPoint, Topology};
use crate::model::tls::{TlsIdentity, certificates};
use crate::model::{self, credentials, secret_value};
use crate::plan::output::MANAGED;
use crate::plan::snapshot::PodFacts;

pub const MISSING: &str = "TargetMissing";
/// Of a large datacenter's pods, so many are tried.
const ATTEMPTS: usize = 3;

pub struct Session {
    pub connection: Connection,
    pub topology: Topology,
    pub route: Route,
}

#[derive(Default)]
pub struct Route {
    /// For people, such as "CassandraDatacenter dc1".
    pub described: String,
    nodes: Vec<ContactPoint>,
    tls: Option<Tls>,
    /// The Secret with the operator's login, and what it holds.
    pub login: Option<(String, (String, String))>,
    /// Where applications connect.
    pub advertised: Vec<ContactPoint>,
    /// What they have to trust.
    pub authority: Option<Vec<u8>>,
    /// The cluster's CassandraDatacenters in this namespace.
    pub datacenters: Vec<Arc<Manifest>>,
}

pub async fn connect(context: &Context, namespace: Namespace<'_>, target: &CqlTarget) -> Step<Session> {
    let mut route = match (&target.datacenter, &target.external) {
        (Some(managed), _) => to_datacenter(context, namespace, managed).await?,
        (None, external) => to_external(namespace, &external.clone().unwrap_or_default()).await?,
    };
    let (login, mut failures) = (route.login.as_ref().map(|(_, (name, password))| (&**name, &**password)), Vec::new());
    for node in &route.nodes {
        let opened = async {
            let mut connection = Connection::open(node, route.tls.as_ref(), login).await?;
            Ok::<_, cql::Error>((connection.topology().await?, connection))
        };
        match opened.await {
            Ok((topology, connection)) => {
                if target.datacenter.is_none() {
                    route.datacenters = managed_in(context, namespace, &topology);
                }
                return Ok(Session { topology, connection, route });
            }
            // Trying the other nodes as well could get the login locked.
            Err(error) if error.is_bad_login() => {
                let remedy = match &route.login {
                    Some((secret, _)) => format!("correct Secret {secret}"),
                    None => "set spec.external.credentialsSecret".into(),
                };
                return Err(Halt::Stuck(
                    "LoginRefused",
                    format!("{} refuses the login ({error}); {remedy}", route.described),
                ));
            }
            Err(error) => failures.push(format!("{node}: {error}")),
        }
    }
    let remedy = "check the addresses, network policies, and whether it expects TLS";
    Err(Halt::Stuck(
        "TargetUnreachable",
        format!("{} cannot be reached ({}); {remedy}", route.described, failures.join("; ")),
    ))
}

/// A cluster that is named by its addresses can have datacenters of ours all the same.
fn managed_in(context: &Context, namespace: Namespace<'_>, topology: &Topology) -> Vec<Arc<Manifest>> {
    let mut all = context.manifests.state();
    all.retain(|manifest| {
        let mut host_ids = manifest.status.node_statuses.values().filter_map(|node| node.host_id.as_ref());
        manifest.metadata.namespace.as_deref() == Some(namespace.name)
            && manifest.status.is_true(MANAGED)
            && host_ids.any(|id| topology.members.contains_key(id))
    });
    all
}

pub async fn secret(namespace: Namespace<'_>, field: &str, name: &str) -> Step<Secret> {
    namespace.get(name).await?.ok_or_else(|| unusable(field, name, "does not exist; create it in this namespace"))
}

pub fn unusable(field: &str, name: &str, fault: &str) -> Halt {
    Halt::Stuck("UnusableSecret", format!("{field}: Secret {name:?} {fault}"))
}

impl Route {
    async fn log_in_with(&mut self, namespace: Namespace<'_>, field: &str, name: &str) -> Step<()> {
        let found = secret(namespace, field, name).await?;
        let (user, password) =
            credentials(&found).ok_or_else(|| unusable(field, name, "lacks a username or password; set both"))?;
        self.login = Some((name.into(), (user.into(), password.into())));
        Ok(())
    }

    /// The authority is under `key`, and `verifies` is the default for `verifyHostname`.
    async fn encrypt(
        &mut self,
        namespace: Namespace<'_>,
        field: &str,
        tls: &CqlTls,
        key: &str,
        verifies: bool,
    ) -> Step<()> {
        let (found, fail) =
            (secret(namespace, field, &tls.secret).await?, |fault: String| unusable(field, &tls.secret, &fault));
        let authorities = certificates(&found, key).map_err(|fault| fail(format!("{fault}; add it")))?;
        let identity = secret_value(&found, "tls.key").map(|_| TlsIdentity::read(&found)).transpose();
        let identity = identity.map_err(|fault| fail(format!("{fault}; add it")))?.map(|it| (it.chain, it.key));
        let verifies = tls.verify_hostname.unwrap_or(verifies || tls.server_name.is_some());
        let connector =
            verifying(authorities, identity, verifies).map_err(|error| fail(format!("is unusable: {error}")))?;
        self.tls = Some(Tls { connector, server_name: non_empty(&tls.server_name).map(String::from) });
        self.authority = secret_value(&found, key).map(Vec::from);
        Ok(())
    }
}

async fn to_external(namespace: Namespace<'_>, external: &ExternalTarget) -> Step<Route> {
    let nodes: Vec<_> = external.contact_points.iter().filter_map(|text| ContactPoint::parse(text)).collect();
    let described = format!("The cluster at {}", nodes.first().map(ToString::to_string).unwrap_or_default());
    let mut route = Route { described, advertised: nodes.clone(), nodes, ..Default::default() };
    if let Some(name) = non_empty(&external.credentials_secret) {
        route.log_in_with(namespace, "spec.external.credentialsSecret", name).await?;
    }
    if let Some(tls) = &external.tls {
        route.encrypt(namespace, "spec.external.tls.secret", tls, "ca.crt", true).await?;
    }
    Ok(route)
}

async fn to_datacenter(context: &Context, namespace: Namespace<'_>, managed: &ManagedTarget) -> Step<Route> {
    let (described, field) = (format!("CassandraDatacenter {}", managed.name), "spec.datacenter");
    let manifest = match context.manifests.get(&ObjectRef::new(&managed.name).within(namespace.name)) {
        None => namespace.get(&managed.name).await?.map(Arc::new),
        cached => cached,
    };
    let missing =
        || Halt::Stuck(MISSING, format!("{described} does not exist; create it, or name one in this namespace"));
    let world = observe::without_nodes(context, manifest.ok_or_else(missing)?);
    let (manifest, status) = (&world.manifest, &world.manifest.status);
    let mut pods: Vec<_> = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata)).collect();
    pods.retain(|pod| pod.ready_since().is_some() && pod.metadata.deletion_timestamp.is_none());
    // One node that is down must not hold up the rotation of a password.
    let is_usable =
        status.is_true(MANAGED) && status.is_true("Initialized") && !status.is_true("Restoring") && !pods.is_empty();
    let Some(spec) = manifest.spec.as_ref().ok().filter(|_| is_usable) else {
        let message = format!("{described} is not ready; `kubectl describe cassdc {}` says why", managed.name);
        return Err(Halt::Wait("TargetNotReady", message));
    };

    let (names, mut secrets) = (world.names(spec), model::Secrets::new());
    if let Some(name) = non_empty(&spec.config_secret) {
        secrets.insert(name.into(), secret(namespace, field, name).await?.into());
    }
    let config = model::read_config(spec, &secrets)?;
    let clients = config.clients(spec, &names);
    let encrypts = managed.tls.is_some() || clients.uses_generated_keystore;
    let at =
        |host: String| ContactPoint { host, port: clients.secure_port.filter(|_| encrypts).unwrap_or(clients.port) };
    let mut route = Route {
        described,
        nodes: pods
            .iter()
            .filter_map(|pod| pod.address())
            .take(ATTEMPTS)
            .map(|address| at(address.to_string()))
            .collect(),
        advertised: vec![at(format!("{}.{}.svc", names.client_service(), namespace.name))],
        datacenters: world.siblings.iter().chain([manifest]).cloned().collect(),
        ..Default::default()
    };
    route
        .log_in_with(
            namespace,
            field,
            &non_empty(&spec.superuser_secret_name).map_or(names.superuser_secret(), String::from),
        )
        .await?;
    match &managed.tls {
        Some(tls) => route.encrypt(namespace, "spec.datacenter.tls.secret", tls, "ca.crt", false).await?,
        None if clients.uses_generated_keystore => {
            let tls = CqlTls { secret: names.keystore_ca_secret(), ..Default::default() };
            route.encrypt(namespace, field, &tls, "cert", false).await?
        }
        None if clients.must_encrypt => {
            let message = format!("{} encrypts its clients; name a Secret with its ca.crt", route.described);
            return Err(crate::api::Problem::new("spec.datacenter.tls.secret", message).into());
        }
        None => {}
    }
    Ok(route)
}
