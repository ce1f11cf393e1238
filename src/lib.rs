//! A Kubernetes operator for Apache Cassandra. The product is the `cassandra-operator` binary; the library offers only
//! its entry point.

mod api;
mod build;
mod cli;
mod clients;
mod controllers;
#[cfg(test)]
mod layers;
mod model;
mod plan;
mod runtime;
mod simulate;

pub use cli::main;
