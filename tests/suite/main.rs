//! Tests of the built binary. They share one test binary so that they can share one control plane.

mod support;

mod api_rules;
mod backup;
mod bad_input;
mod bring_up;
mod chart;
mod clusters;
mod deletion;
mod election;
mod leftovers;
mod metadata;
mod observability;
mod pod_template;
mod recovery;
mod recreation;
mod render;
mod replace;
mod restore;
mod rolling;
mod scale;
mod security;
mod stop_and_pause;
mod tasks;
mod terraform;
mod upstream;
mod volumes;
