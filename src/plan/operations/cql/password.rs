//! A role's password, and the Secret that is generated for it.

use std::collections::BTreeMap;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::ResourceExt;
use kube::api::ObjectMeta;
use serde_json::json;

use super::statements::role as statements;
use super::target::{Session, secret, unusable};
use super::{Declared, Origin, execute, origin};
use crate::api::{CassandraRole, keys, non_empty};
use crate::model::cql::{DEFAULT_PORT, Role};
use crate::model::{Metadata, Target, digest, secret_value};
use crate::plan::operations::calls::{CqlCall, KubernetesCall};
use crate::plan::operations::{Decision, Pass};

/// Each step doubles the work, and the hash comes from the server. Cassandra's default is 10.
const MAX_COST: u32 = 14;

pub struct Password {
    pub text: String,
    /// Of the Secret.
    source: String,
}

impl Password {
    /// Anyone who can read status could crack a digest of the password. One of a salted hash they cannot.
    pub fn revision(&self, hash: &str) -> String {
        format!("{}/{}", self.source, digest(&hash))
    }

    /// `None` for a hash that cannot be checked.
    fn matches(&self, pass: &mut Pass<CassandraRole>, hash: &str) -> Decision<Option<bool>> {
        if hash.is_empty() {
            return Ok(Some(false));
        }
        if !hash.parse::<bcrypt::HashParts>().is_ok_and(|parts| parts.get_cost() <= MAX_COST) {
            return Ok(None);
        }
        pass.ask(|reply| CqlCall::VerifyPassword { password: self.text.clone(), hash: hash.into(), reply })
    }
}

pub fn generated_name(resource: &CassandraRole) -> String {
    format!("{}-credentials", resource.name_any())
}

/// Sets the password unless Cassandra has it.
pub fn sync(pass: &mut Pass<CassandraRole>, session: &Session, role: &Role<'_>) -> Decision<()> {
    let Some(password) = find(pass, session, role)? else { return Ok(()) };
    let (hash, recorded) =
        (pass.ask(|reply| CqlCall::PasswordHash(role.name.into(), reply))??, pass.status.password_revision.clone());
    let revision = password.revision(hash.as_deref().unwrap_or_default());
    let verdict = match &hash {
        Some(hash) if hash.is_empty() || recorded.as_ref() != Some(&revision) => password.matches(pass, hash)?,
        _ => None,
    };
    if verdict.unwrap_or(recorded.is_some_and(|recorded| recorded.starts_with(&format!("{}/", password.source)))) {
        pass.status.password_revision = Some(revision);
        return Ok(());
    }
    execute(pass, &[statements::set_password(role, &password.text)])?;
    pass.status.password_revision = Some(password.revision(""));
    Ok(())
}

/// Whether the role has the password that this resource would have created it with, or like it has none.
pub fn is_as_created(pass: &mut Pass<CassandraRole>, session: &Session, role: &Role<'_>) -> Decision<bool> {
    let password = find(pass, session, role)?;
    has(pass, role, password)
}

fn has(pass: &mut Pass<CassandraRole>, role: &Role<'_>, password: Option<Password>) -> Decision<bool> {
    let hash = pass.ask(|reply| CqlCall::PasswordHash(role.name.into(), reply))??.unwrap_or_default();
    match password {
        Some(password) => Ok(password.matches(pass, &hash)? == Some(true)),
        None => Ok(hash.is_empty()),
    }
}

/// The password that the role is to have, if that is this resource's to decide.
pub fn find(pass: &mut Pass<CassandraRole>, session: &Session, role: &Role<'_>) -> Decision<Option<Password>> {
    let (field, found, key) = match &role.spec.password_secret {
        Some(named) => {
            let (field, key) = ("spec.passwordSecret", non_empty(&named.key).unwrap_or("password"));
            (field, Some(secret(pass, field, &named.name)?), key)
        }
        None if role.spec.login == Some(true) => ("metadata.name", generated(pass, session, role)?, "password"),
        None => ("", None, ""),
    };
    pass.status.password_secret = found.as_ref().map(Secret::name_any);
    found.map(|found| read(&found, field, key)).transpose()
}

fn read(secret: &Secret, field: &str, key: &str) -> Decision<Password> {
    let text = secret_value(secret, key).and_then(|bytes| str::from_utf8(bytes).ok());
    let text = text.filter(|text| !text.is_empty() && !text.contains('\0'));
    let text = text.ok_or_else(|| unusable(field, &secret.name_any(), &format!("has no text under {key}; set it")))?;
    Ok(Password { text: text.into(), source: digest(&(secret.uid(), secret.resource_version(), key)) })
}

fn is_own(resource: &CassandraRole, secret: &Secret) -> bool {
    secret.metadata.annotation(keys::ROLE) == Some(resource.subject())
}

/// It has no owner, because the role outlives the resource.
fn generated(pass: &mut Pass<CassandraRole>, session: &Session, role: &Role<'_>) -> Decision<Option<Secret>> {
    let name = generated_name(pass.resource);
    let live = pass.ask(|reply| KubernetesCall::GetSecret(name.clone(), reply))?;
    let is_ours_to_set =
        origin(&pass.status.common) == Some(Origin::Created) || pass.status.password_secret == Some(name.clone());
    if !is_ours_to_set {
        // Applications have the password of an adopted role. A Secret from an earlier resource counts only if it has it
        // too.
        let Some(earlier) = live.as_ref().filter(|live| is_own(pass.resource, live)) else { return Ok(None) };
        if !has(pass, role, Some(read(earlier, "metadata.name", "password")?))? {
            return Ok(None);
        }
    }
    let data = connection_details(session, role, live.as_ref());
    Ok(match live {
        Some(live) if !is_own(pass.resource, &live) => {
            return Err(unusable(
                "metadata.name",
                &name,
                "was not generated for this role; delete it, or set spec.passwordSecret",
            ));
        }
        live if pass.resource.only_observes() => live,
        Some(live) if data.iter().all(|(key, value)| secret_value(&live, key) == Some(&value.0)) => Some(live),
        Some(live) => {
            Some(pass.ask(|reply| KubernetesCall::PatchSecret(Target::of(&live), json!({"data": data}), reply))?)
        }
        None => {
            let annotations = Some([(keys::ROLE.into(), role.name.into())].into());
            let metadata = ObjectMeta { name: Some(name), annotations, ..Default::default() };
            let secret = Secret { metadata, data: Some(data), ..Default::default() };
            Some(pass.ask(|reply| KubernetesCall::CreateLogin(secret.into(), reply))?)
        }
    })
}

fn connection_details(session: &Session, role: &Role, before: Option<&Secret>) -> BTreeMap<String, ByteString> {
    // Applications are not to move only because another contact point answered.
    let is_known = |name: &&str| before.and_then(|it| secret_value(it, "localDatacenter")) == Some(name.as_bytes());
    let datacenter = session.topology.datacenters().into_iter().find(is_known);
    let (route, first) = (&session.route, session.route.advertised.first());
    let points: Vec<_> = route.advertised.iter().map(ToString::to_string).collect();
    let texts = [
        ("username", role.name.to_owned()),
        ("contactPoints", points.join(",")),
        ("host", first.map(|point| point.host.clone()).unwrap_or_default()),
        ("port", first.map_or(DEFAULT_PORT, |point| point.port).to_string()),
        ("localDatacenter", datacenter.unwrap_or(&session.topology.local_datacenter).into()),
    ];
    let all = texts
        .into_iter()
        .map(|(key, text)| (key, text.into_bytes()))
        .chain(route.authority.clone().map(|pem| ("ca.crt", pem)));
    all.map(|(key, bytes)| (key.into(), ByteString(bytes))).collect()
}

pub fn delete_generated(pass: &mut Pass<CassandraRole>) -> Decision<()> {
    let name = generated_name(pass.resource);
    let live = pass.ask(|reply| KubernetesCall::GetSecret(name, reply))?;
    if let Some(live) = live.filter(|live| is_own(pass.resource, live)) {
        pass.ask(|reply| KubernetesCall::DeleteSecret(Target::of(&live), reply))?;
    }
    Ok(())
}
