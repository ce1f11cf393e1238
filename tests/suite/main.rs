//! Tests of the built binary. They share one test binary so that they can share one control plane.

mod support;

mod api_rules;
mod bad_input;
mod bring_up;
mod chart;
mod clusters;
mod election;
mod observability;
mod pod_template;
mod recovery;
mod render;
mod security;
mod upstream;
