//! Of two resources for one role or keyspace, the older decides.

use kube::ResourceExt;
use kube::runtime::reflector::{ObjectRef, Store};
use parking_lot::Mutex;

use super::{Declared, Halt, Step};
use crate::api::{CassandraKeyspace, CassandraRole, CqlTarget};
use crate::controllers::context::Context;
use crate::model::cql::{ContactPoint, Topology};

pub const CLAIMED: &str = "ClaimedByAnother";

/// One for each namespace that is served.
pub type Stores<K> = Mutex<Vec<Store<K>>>;

#[derive(Default)]
pub struct Claims {
    pub roles: Stores<CassandraRole>,
    pub keyspaces: Stores<CassandraKeyspace>,
}

/// Within a namespace the specs can tell. Otherwise only a resource that has logged in to the same cluster counts.
pub fn check<K: Declared>(context: &Context, resource: &K, topology: Option<&Topology>) -> Step<()> {
    let rank = |it: &K| (it.creation_timestamp(), it.namespace(), it.name_any());
    // What one resource hands on to another is not dropped.
    let is_deleted = |it: &K| it.meta().deletion_timestamp.is_some();
    let is_rival = |other: &K| {
        let namespace = other.namespace().filter(|_| other.namespace() == resource.namespace());
        let known = other.recorded().and_then(|status| status.cluster.as_ref());
        namespace.is_some_and(|namespace| are_alike(context, &namespace, resource.target(), other.target()))
            || topology.zip(known).is_some_and(|(topology, known)| topology.is(known))
    };
    let mut others: Vec<_> = K::claims(&context.claims).lock().iter().flat_map(Store::state).collect();
    others.retain(|other| {
        other.subject() == resource.subject()
            && !other.only_observes()
            && (rank(other) < rank(resource) || (is_deleted(resource) && !is_deleted(other)))
            && is_rival(other)
    });
    let Some(first) = others.iter().min_by_key(|other| rank(other)).filter(|_| !resource.only_observes()) else {
        return Ok(());
    };
    let (kind, namespace, name) = (K::kind(&()), first.namespace().unwrap_or_default(), first.name_any());
    let message = format!(
        "{kind} {namespace}/{name} declares {} {:?}, and goes first; delete one of the two",
        K::NOUN,
        first.subject()
    );
    Err(Halt::Stuck(CLAIMED, message))
}

fn are_alike(context: &Context, namespace: &str, one: &CqlTarget, other: &CqlTarget) -> bool {
    let cluster = |target: &CqlTarget| {
        let manifest = context.manifests.get(&ObjectRef::new(&target.datacenter.as_ref()?.name).within(namespace))?;
        Some(manifest.spec.as_ref().ok()?.cluster_name.clone())
    };
    let points = |target: &CqlTarget| -> Vec<_> {
        target.external.iter().flat_map(|it| &it.contact_points).filter_map(|it| ContactPoint::parse(it)).collect()
    };
    cluster(one).is_some_and(|name| cluster(other) == Some(name))
        || points(one).iter().any(|it| points(other).contains(it))
}
