//! Finding a resource's cluster, and logging in to it.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;

use super::Declared;
use crate::api::{ClientEncryption, CqlTls, ExternalTarget, ManagedTarget, Manifest, Problem, non_empty};
use crate::model::cql::{Access, ContactPoint, CqlError, Topology};
use crate::model::tls::{TlsIdentity, certificates, stores};
use crate::model::{self, ConditionType, Reason, credentials, secret_value};
use crate::plan::operations::calls::{CqlCall, Depth, Encryption, KubernetesCall, Login};
use crate::plan::operations::{Decide, Decision, Halt, Pass};
use crate::plan::snapshot::{Pod, World};

/// Of a large datacenter's pods, so many are tried.
const ATTEMPTS: usize = 3;

pub struct Session {
    /// Whether the node asked for a login.
    pub has_logins: bool,
    pub topology: Topology,
    pub route: Route,
}

#[derive(Default)]
pub struct Route {
    /// For people, such as "CassandraDatacenter dc1".
    pub described: String,
    nodes: Vec<ContactPoint>,
    /// The operator's.
    pub login: Option<Login>,
    /// Where applications connect.
    pub advertised: Vec<ContactPoint>,
    /// What they have to trust.
    pub authority: Option<Vec<u8>>,
    /// The cluster's CassandraDatacenters in the namespace of the target.
    pub datacenters: Vec<Arc<Manifest>>,
    /// That namespace, if it is not the resource's.
    namespace: Option<String>,
    /// What the datacenter there allows.
    pub access: Option<Access>,
}

pub fn connect<K: Declared>(pass: &mut Pass<K>) -> Decision<Session> {
    let target = pass.resource.target();
    let mut route = match (&target.datacenter, &target.external) {
        (Some(managed), _) => to_datacenter(pass, managed)?,
        (None, external) => to_external(pass, &external.clone().unwrap_or_default())?,
    };
    let (topology, has_logins) = open(pass, &route, |pass| pass.ask(CqlCall::Topology))?;
    if target.datacenter.is_none() {
        route.datacenters = pass.ask(KubernetesCall::Datacenters)?;
        route.datacenters.retain(|manifest| is_part_of(manifest, &topology));
    }
    Ok(Session { topology, has_logins, route })
}

/// Connects to the first node that answers `question`. Returns the answer, and whether the node asked for a login.
pub fn open<K: Decide, T>(
    pass: &mut Pass<K>,
    route: &Route,
    question: impl Fn(&mut Pass<K>) -> Decision<Result<T, CqlError>>,
) -> Decision<(T, bool)> {
    let mut failures = Vec::new();
    for node in &route.nodes {
        let opened = match pass.ask(|reply| CqlCall::Connect(node.clone(), route.login.clone(), reply))? {
            Ok(has_logins) => question(pass)?.map(|answer| (answer, has_logins)),
            Err(error) => Err(error),
        };
        match opened {
            Ok(opened) => return Ok(opened),
            // Trying the other nodes as well could get the login locked.
            Err(error) if error.is_bad_login() => {
                let remedy = match &route.login {
                    Some(Login { secret, .. }) => format!("correct Secret {secret}"),
                    None => "set spec.external.credentialsSecret".into(),
                };
                return Err(Halt::Stuck(
                    Reason::LoginRefused,
                    format!("{} refuses the login ({error}); {remedy}", route.described),
                ));
            }
            Err(error) => failures.push(format!("{node}: {error}")),
        }
    }
    let remedy = "check the addresses, network policies, and whether it expects TLS";
    Err(Halt::Stuck(
        Reason::TargetUnreachable,
        format!("{} cannot be reached ({}); {remedy}", route.described, failures.join("; ")),
    ))
}

/// A cluster that is named by its addresses can have datacenters of ours all the same.
fn is_part_of(manifest: &Manifest, topology: &Topology) -> bool {
    let mut host_ids = manifest.status.node_statuses.values().filter_map(|node| node.host_id.as_ref());
    manifest.status.is_true(ConditionType::Managed) && host_ids.any(|id| topology.members.contains_key(id))
}

pub fn secret<K: Decide>(pass: &mut Pass<K>, field: &str, name: &str) -> Decision<Secret> {
    pass.ask(|reply| KubernetesCall::GetSecret(name.into(), reply))?
        .ok_or_else(|| unusable(field, name, "does not exist; create it in this namespace"))
}

pub fn unusable(field: &str, name: &str, fault: &str) -> Halt {
    Halt::Stuck(Reason::UnusableSecret, format!("{field}: Secret {name:?} {fault}"))
}

impl Route {
    /// The call, in the namespace of the target.
    pub fn there(&self, call: KubernetesCall) -> KubernetesCall {
        match &self.namespace {
            Some(name) => KubernetesCall::Within(name.clone(), call.into()),
            None => call,
        }
    }

    /// A Secret in the namespace of the target.
    fn secret<K: Decide>(&self, pass: &mut Pass<K>, field: &str, name: &str) -> Decision<Secret> {
        let Some(namespace) = &self.namespace else { return secret(pass, field, name) };
        pass.ask(|reply| self.there(KubernetesCall::GetSecret(name.into(), reply)))?
            .ok_or_else(|| unusable(field, name, &format!("does not exist; create it in namespace {namespace}")))
    }

    fn log_in_with<K: Decide>(&mut self, pass: &mut Pass<K>, field: &str, name: &str) -> Decision<()> {
        let found = self.secret(pass, field, name)?;
        let (user, password) =
            credentials(&found).ok_or_else(|| unusable(field, name, "lacks a username or password; set both"))?;
        self.login = Some(Login { secret: name.into(), name: user.into(), password: password.into() });
        Ok(())
    }

    /// The authority is under `key`, and `verifies` is the default for `verifyHostname`.
    fn encrypt<K: Decide>(
        &mut self,
        pass: &mut Pass<K>,
        field: &str,
        (tls, found): (&CqlTls, Secret),
        key: &str,
        verifies: bool,
    ) -> Decision<()> {
        let fail = |fault: String| unusable(field, &tls.secret, &fault);
        let authorities = certificates(&found, key).map_err(|fault| fail(format!("{fault}; add it")))?;
        let identity = secret_value(&found, "tls.key").map(|_| TlsIdentity::read(&found)).transpose();
        let client = identity.map_err(|fault| fail(format!("{fault}; add it")))?.map(|it| (it.chain, it.key));
        let verifies_name = tls.verify_hostname.unwrap_or(verifies || tls.server_name.is_some());
        let encryption = Encryption {
            authorities,
            client,
            verifies_name,
            server_name: non_empty(&tls.server_name).map(String::from),
        };
        pass.ask(|reply| CqlCall::Encrypt(encryption, reply))?
            .map_err(|error| fail(format!("is unusable: {error}")))?;
        self.authority = secret_value(&found, key).map(Vec::from);
        Ok(())
    }
}

fn to_external<K: Decide>(pass: &mut Pass<K>, external: &ExternalTarget) -> Decision<Route> {
    let nodes: Vec<_> = external.contact_points.iter().filter_map(|text| ContactPoint::parse(text)).collect();
    let described = format!("The cluster at {}", nodes.first().map(ToString::to_string).unwrap_or_default());
    let mut route = Route { described, advertised: nodes.clone(), nodes, ..Default::default() };
    if let Some(name) = non_empty(&external.credentials_secret) {
        route.log_in_with(pass, "spec.external.credentialsSecret", name)?;
    }
    if let Some(tls) = &external.tls {
        let field = "spec.external.tls.secret";
        let found = secret(pass, field, &tls.secret)?;
        route.encrypt(pass, field, (tls, found), "ca.crt", true)?;
    }
    Ok(route)
}

/// The datacenter, and the beginning of a route to it.
fn find<K: Declared>(pass: &mut Pass<K>, managed: &ManagedTarget) -> Decision<(Arc<World>, Route)> {
    let (resource, name) = (pass.resource, &managed.name);
    let namespace = resource.foreign_namespace().map(String::from);
    let described =
        format!("CassandraDatacenter {}{name}", namespace.as_ref().map_or(String::new(), |it| format!("{it}/")));
    let mut route = Route { described: described.clone(), namespace, ..Default::default() };
    let world = pass.ask(|reply| route.there(KubernetesCall::Observe(name.clone(), Depth::Objects, reply)))?;
    if route.namespace.is_none() {
        let message = format!("{described} does not exist; create it, or name one in this namespace");
        return Ok((world.ok_or(Halt::Stuck(Reason::TargetMissing, message))?, route));
    }
    if world.as_ref().is_some_and(|world| world.manifest.spec.is_err()) {
        return Err(Halt::Wait(Reason::TargetNotReady, format!("{described} is not ready")));
    }
    // One message for all three, so that it tells nothing of a namespace that is closed.
    let own = resource.namespace().unwrap_or_default();
    let message = format!(
        "{described} does not exist, is not served by this operator, or does not list {own} in spec.allowedNamespaces; \
         ask its owner"
    );
    let allowed = world.and_then(|world| Some((Access::of(world.manifest.spec.as_ref().ok()?, &own)?, world)));
    let (access, world) = allowed.ok_or(Halt::Stuck(Reason::NotAllowed, message))?;
    resource.check_access(&access).map_err(|problem| Halt::Stuck(Reason::NotAllowed, problem.to_string()))?;
    route.access = Some(access);
    Ok((world, route))
}

fn to_datacenter<K: Declared>(pass: &mut Pass<K>, managed: &ManagedTarget) -> Decision<Route> {
    let (world, route) = find(pass, managed)?;
    to_nodes(pass, &world, route, managed.tls.as_ref(), None)
}

/// `fallback` is what to trust if the datacenter demands TLS with a keystore that the operator did not make.
pub fn to_own_datacenter<K: Decide>(pass: &mut Pass<K>, world: &World, fallback: Option<&CqlTls>) -> Decision<Route> {
    let route = Route { described: format!("CassandraDatacenter {}", world.manifest.name_any()), ..Default::default() };
    to_nodes(pass, world, route, None, fallback)
}

fn to_nodes<K: Decide>(
    pass: &mut Pass<K>,
    world: &World,
    route: Route,
    named: Option<&CqlTls>,
    fallback: Option<&CqlTls>,
) -> Decision<Route> {
    let (manifest, status, field) = (&world.manifest, &world.manifest.status, "spec.datacenter");
    let mut pods: Vec<_> = world.objects.pods.values().filter(|pod| world.is_ours(&pod.metadata)).collect();
    pods.retain(|pod| pod.ready_since.is_some() && pod.metadata.deletion_timestamp.is_none());
    // While encryption is turned on or off, the pods that already or still demand it decide.
    let demands_tls = |pod: &&Arc<Pod>| pod.tls.is_some_and(|stages| stages.clients == ClientEncryption::Required);
    let has_stores = pods.iter().any(demands_tls) || pods.iter().all(|pod| pod.serves_cql_over_tls());
    pods.retain(|pod| !has_stores || pod.serves_cql_over_tls());
    // One node that is down must not hold up the rotation of a password.
    let is_usable = status.is_true(ConditionType::Managed)
        && status.is_true(ConditionType::Initialized)
        && !status.is_true(ConditionType::Restoring)
        && !pods.is_empty();
    let Some(spec) = manifest.spec.as_ref().ok().filter(|_| is_usable) else {
        let message =
            format!("{} is not ready; `kubectl describe cassdc {}` says why", route.described, manifest.name_any());
        return Err(Halt::Wait(Reason::TargetNotReady, message));
    };

    let (names, mut secrets) = (world.names(spec), model::Secrets::new());
    if let Some(name) = non_empty(&spec.config_secret) {
        secrets.insert(name.into(), route.secret(pass, field, name)?.into());
    }
    let config = model::read_config(spec, &secrets)?;
    let clients = config.clients(spec, &names);
    let named = named.or(fallback.filter(|_| clients.must_encrypt && !clients.uses_generated_keystore && !has_stores));
    let encrypts = named.is_some() || clients.uses_generated_keystore;
    let at =
        |host: String| ContactPoint { host, port: clients.secure_port.filter(|_| encrypts).unwrap_or(clients.port) };
    let mut route = Route {
        nodes: pods
            .iter()
            .filter_map(|pod| pod.address)
            .take(ATTEMPTS)
            .map(|address| at(address.to_string()))
            .collect(),
        advertised: vec![at(format!("{}.{}.svc", names.client_service(), names.namespace))],
        datacenters: world.siblings.iter().chain([manifest]).cloned().collect(),
        ..route
    };
    route.log_in_with(
        pass,
        field,
        &non_empty(&spec.superuser_secret_name).map_or(names.superuser_secret(), String::from),
    )?;
    let generated = match has_stores {
        true => Some((names.stores_secret(), stores::BUNDLE)),
        false => clients.uses_generated_keystore.then(|| (names.keystore_ca_secret(), "cert")),
    };
    match (named, generated) {
        (Some(tls), _) => {
            let field = "spec.datacenter.tls.secret";
            let found = secret(pass, field, &tls.secret)?;
            route.encrypt(pass, field, (tls, found), "ca.crt", false)?
        }
        (None, Some((secret, key))) => {
            let found = route.secret(pass, field, &secret)?;
            route.encrypt(pass, field, (&CqlTls { secret, ..Default::default() }, found), key, false)?
        }
        _ if clients.must_encrypt => {
            let message = format!("{} encrypts its clients; name a Secret with its ca.crt", route.described);
            return Err(Problem::new("spec.datacenter.tls.secret", message).into());
        }
        _ => {}
    }
    Ok(route)
}
