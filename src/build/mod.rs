//! From a validated datacenter to Kubernetes objects. No I/O.

mod budget;
pub mod clone;
pub mod clone_manifest;
mod containers;
mod data_check;
mod medusa;
mod merge;
mod metadata;
mod placement;
mod pod;
mod ports;
mod refinements;
mod secrets;
mod services;
mod stateful_set;
mod tls;
mod warnings;

use std::fmt::Debug;

use k8s_openapi::Resource;
use k8s_openapi::api::apps::v1::StatefulSet;
use k8s_openapi::api::core::v1::{ConfigMap, Secret, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::policy::v1::PodDisruptionBudget;
use kube::api::ObjectMeta;
use serde::Serialize;

use crate::model::Datacenter;
use crate::model::config::Startup;

pub use budget::{Budget, Scope};
pub use data_check::{add_data_check, remove_data_check};
pub use medusa::{GRPC_PORT, restore_config, set_restore_variables};
pub use metadata::of_job as job_metadata;
pub use refinements::unrefined;
pub use secrets::{KeystoreSecrets, keystore_secrets, login_secrets};
pub use stateful_set::stateful_set;
pub use tls::{authority_metadata, stores_metadata};
pub use warnings::warnings;

/// An object that the operator keeps as built.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Object {
    StatefulSet(Box<StatefulSet>),
    Service(Box<Service>),
    EndpointSlice(Box<EndpointSlice>),
    Budget(Box<PodDisruptionBudget>),
    Secret(Box<Secret>),
    ConfigMap(Box<ConfigMap>),
}

macro_rules! objects {
    ($($variant:ident: $kind:ty),*) => {$(
        impl From<$kind> for Object {
            fn from(object: $kind) -> Self {
                Self::$variant(object.into())
            }
        }
    )*};
}
objects!(
    StatefulSet: StatefulSet, Service: Service, EndpointSlice: EndpointSlice, Budget: PodDisruptionBudget,
    Secret: Secret, ConfigMap: ConfigMap
);

/// Evaluates one expression for whichever kind of object it is.
macro_rules! with_object {
    ($object:expr, $inner:ident => $body:expr) => {
        match $object {
            $crate::build::Object::StatefulSet($inner) => $body,
            $crate::build::Object::Service($inner) => $body,
            $crate::build::Object::EndpointSlice($inner) => $body,
            $crate::build::Object::Budget($inner) => $body,
            $crate::build::Object::Secret($inner) => $body,
            $crate::build::Object::ConfigMap($inner) => $body,
        }
    };
}
pub(crate) use with_object;

impl Object {
    pub fn metadata(&self) -> &ObjectMeta {
        with_object!(self, object => &object.metadata)
    }

    pub fn metadata_mut(&mut self) -> &mut ObjectMeta {
        with_object!(self, object => &mut object.metadata)
    }

    pub fn kind(&self) -> &'static str {
        fn kind_of<K: Resource>(_: &K) -> &'static str {
            K::KIND
        }
        with_object!(self, object => kind_of(&**object))
    }
}

/// The parts of the supporting objects that follow the nodes, and not only the spec.
pub struct Availability {
    pub budget: Budget,
    /// Whether the client Service has endpoints.
    pub serves_clients: bool,
}

impl Availability {
    pub fn at_rest(dc: &Datacenter) -> Self {
        let budget = Budget { min_available: dc.spec.size - dc.max_evicted(), scope: Scope::Datacenter };
        Self { budget, serves_clients: true }
    }
}

/// Everything but the StatefulSets, whose shape depends on the live cluster, and the Secrets that are made only once.
pub fn supporting_objects(dc: &Datacenter, availability: &Availability) -> Vec<Object> {
    let config = secrets::config_secret(dc).map(|secret| Object::Secret(secret.into()));
    let services = services::services(dc, availability.serves_clients).into_iter().map(Object::from);
    let slices = services::seed_slices(dc).into_iter().map(|slice| Object::EndpointSlice(slice.into()));
    let budget = availability.budget.build(dc).map(Object::from);
    let medusa = dc.medusa.as_ref().map(|it| Object::ConfigMap(medusa::config(dc, it).into()));
    let bundle = tls::trust_bundle(dc).map(Object::from);
    config.into_iter().chain(medusa).chain(bundle).chain(services).chain(slices).chain(budget).collect()
}

/// What Cassandra would be started with. The racks differ in nothing that matters to it.
pub fn startup(dc: &Datacenter) -> Option<Startup> {
    let secrets = secrets::config_secret(dc).map(|secret| (dc.names.config_secret(), secret.into()));
    Startup::of(&pod::template(dc, dc.racks.first()?).spec?, &secrets.into_iter().collect())
}

/// `None` for an empty list or map, which the API server would drop anyway.
fn unless_empty<C>(collection: C) -> Option<C>
where
    for<'a> &'a C: IntoIterator,
{
    let has_items = (&collection).into_iter().next().is_some();
    has_items.then_some(collection)
}
