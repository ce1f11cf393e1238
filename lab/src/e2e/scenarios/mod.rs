//! What is tested. Each scenario is given a Ready ring, and may leave it in any state that `Ring::restore` mends.

mod add_datacenter;
mod backup;
mod clone;
mod commands;
mod config_roll;
mod dns;
mod encryption;
mod first_start;
mod full_stop;
mod image;
mod interrupted_join;
mod login;
mod management_api;
mod pod_loss;
mod reapply;
mod roles;
mod rollback;
mod second_datacenter;
mod service_name;
mod topology;
mod tutorial;
mod uninstall;
mod upgrade;

use anyhow::Result;
use futures::future::LocalBoxFuture;

use super::ring::Ring;

pub struct Scenario {
    pub name: &'static str,
    pub play: fn(&Ring) -> LocalBoxFuture<'_, Result<()>>,
}

/// In the order in which they run.
pub const ALL: &[Scenario] = &[
    Scenario { name: "login", play: |ring| Box::pin(login::play(ring)) },
    Scenario { name: "image", play: |ring| Box::pin(image::play(ring)) },
    Scenario { name: "dns", play: |ring| Box::pin(dns::play(ring)) },
    Scenario { name: "roles", play: |ring| Box::pin(roles::play(ring)) },
    Scenario { name: "commands", play: |ring| Box::pin(commands::play(ring)) },
    Scenario { name: "pod-loss", play: |ring| Box::pin(pod_loss::play(ring)) },
    Scenario { name: "config-roll", play: |ring| Box::pin(config_roll::play(ring)) },
    Scenario { name: "rollback", play: |ring| Box::pin(rollback::play(ring)) },
    Scenario { name: "reapply", play: |ring| Box::pin(reapply::play(ring)) },
    Scenario { name: "service-name", play: |ring| Box::pin(service_name::play(ring)) },
    Scenario { name: "topology", play: |ring| Box::pin(topology::play(ring)) },
    Scenario { name: "interrupted-join", play: |ring| Box::pin(interrupted_join::play(ring)) },
    Scenario { name: "second-datacenter", play: |ring| Box::pin(second_datacenter::play(ring)) },
    Scenario { name: "add-datacenter", play: |ring| Box::pin(add_datacenter::play(ring)) },
    Scenario { name: "full-stop", play: |ring| Box::pin(full_stop::play(ring)) },
    Scenario { name: "backup", play: |ring| Box::pin(backup::play(ring)) },
    Scenario { name: "clone", play: |ring| Box::pin(clone::play(ring)) },
    Scenario { name: "encryption", play: |ring| Box::pin(encryption::play(ring)) },
    Scenario { name: "first-start", play: |ring| Box::pin(first_start::play(ring)) },
    Scenario { name: "upgrade", play: |ring| Box::pin(upgrade::play(ring)) },
    Scenario { name: "tutorial", play: |ring| Box::pin(tutorial::play(ring)) },
    Scenario { name: "uninstall", play: |ring| Box::pin(uninstall::play(ring)) },
    Scenario { name: "management-api", play: |ring| Box::pin(management_api::play(ring)) },
];
