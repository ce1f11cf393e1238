//! Tests of the built binary. They share one test binary so that they can share one control plane.

mod support;

mod api_rules;
mod backup;
mod bad_input;
mod bring_up;
mod chart;
mod clusters;
mod commands;
mod cql_targets;
mod deletion;
mod election;
mod faults;
mod keyspaces;
mod leftovers;
mod logins;
mod metadata;
mod migration;
mod observability;
mod plan;
mod pod_template;
mod recovery;
mod recreation;
mod render;
mod replace;
mod restore;
mod roles;
mod rolling;
mod scale;
mod security;
mod stop_and_pause;
mod takeover;
mod tasks;
mod terraform;
mod upstream;
mod volumes;
