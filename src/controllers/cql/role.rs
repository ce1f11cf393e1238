//! `CassandraRole`.

use k8s_openapi::api::core::v1::Secret;

use super::claims::Stores;
use super::target::Session;
use super::{ADOPTED, CREATED, Claims, Declared, Halt, Run, Step, password};
use crate::api::{CassandraRole, CqlStatus, CqlTarget, Problem, Rights, RoleStatus, non_empty};
use crate::model::cql::Role;
use crate::model::{Names, credentials};
use crate::plan::operations::cql::role as plan;

pub const OWN_LOGIN: &str = "ReservedRole";

impl Declared for CassandraRole {
    const NOUN: &str = "role";

    fn subject(&self) -> &str {
        Role::name_of(self)
    }

    fn target(&self) -> &CqlTarget {
        &self.spec.target
    }

    fn common(status: &mut RoleStatus) -> &mut CqlStatus {
        &mut status.common
    }

    fn recorded(&self) -> Option<&CqlStatus> {
        Some(&self.status.as_ref()?.common)
    }

    fn check(&self) -> Result<(), Problem> {
        Role::new(self).map(drop)
    }

    fn claims(claims: &Claims) -> &Stores<Self> {
        &claims.roles
    }

    fn own_secret(&self) -> Option<String> {
        Some(self.spec.password_secret.as_ref().map_or_else(|| password::generated_name(self), |it| it.name.clone()))
    }

    async fn sync(run: &mut Run<Self>, session: &mut Session) -> Step<String> {
        let resource = run.resource.clone();
        let role = Role::new(&resource)?;
        refuse_own_logins(run, session).await?;
        let mut live = look(run, session, &role).await?;
        let before = run.status.clone();
        run.note_origin(live.is_some());
        if live.is_none() {
            if let Err(halt) = create(run, session, &role).await {
                // Whoever makes the role meanwhile must not have its password replaced.
                (run.status.common.origin, run.status.password_secret) = (before.common.origin, before.password_secret);
                return Err(halt);
            }
            live = look(run, session, &role).await?;
        }
        let live = live.ok_or(Halt::Wait("Creating", "The role is not visible yet".into()))?;

        // A password that cannot be set must not keep a right from being taken away, and a role that is about to be
        // allowed to log in should have its password first.
        let rotated = password::sync(run, session, &role).await;
        if matches!(rotated, Err(Halt::Error(_))) {
            return rotated.map(|()| String::new());
        }
        let mut changed = change(run, session, &role, &live).await;
        // One membership can bring another with it, or take it away.
        if let Some(now) = run.status.live.clone().filter(|now| now.member_of != live.member_of) {
            changed = change(run, session, &role, &now).await;
        }
        rotated.and(changed)?;

        let is_left_alone = role.spec.login.unwrap_or(live.login) && run.status.password_secret.is_none();
        Ok(match run.status.common.origin.as_deref() {
            Some(ADOPTED) if is_left_alone => {
                "The role was adopted, and its password is left alone; passwordSecret would set it"
            }
            Some(ADOPTED) => "The role was adopted, and has what is declared",
            _ => "The role has what is declared",
        }
        .into())
    }

    async fn remove(run: &mut Run<Self>, session: &mut Session) -> Step<()> {
        refuse_own_logins(run, session).await?;
        run.execute(session, &[plan::drop(run.resource.subject())]).await?;
        password::delete_generated(run).await
    }
}

async fn create(run: &mut Run<CassandraRole>, session: &mut Session, role: &Role<'_>) -> Step<()> {
    let password = password::find(run, session, role).await?;
    run.execute(session, &[plan::create(role, password.as_ref().map(|it| &*it.text))]).await?;
    run.status.password_revision = password.map(|it| it.revision(""));
    Ok(())
}

async fn change(run: &mut Run<CassandraRole>, session: &mut Session, role: &Role<'_>, live: &Rights) -> Step<()> {
    let inherited = session.connection.roles_of(role.name).await?;
    let statements = plan::changes(role, &run.status.declared, live, &inherited);
    if statements.is_empty() {
        return Ok(());
    }
    let changed = run.execute(session, &statements).await;
    changed.and(look(run, session, role).await.map(drop))
}

/// Reads the role into the status.
async fn look(run: &mut Run<CassandraRole>, session: &mut Session, role: &Role<'_>) -> Step<Option<Rights>> {
    let (live, status) = (session.connection.role(role.name).await?, &mut run.status);
    let rights = live.clone().unwrap_or_default();
    if !run.resource.only_observes() {
        status.declared = plan::declared(role, &status.declared, &rights);
    }
    status.added_by_hand = plan::added_by_hand(&plan::declared(role, &status.declared, &rights), &rights);
    status.added_by_hand.login &= !(status.common.origin.as_deref() == Some(CREATED) && role.starts_with_login());
    status.live = live.clone();
    Ok(live)
}

/// Changing one of these could lock the operator out, or would be undone by the datacenter's controller.
async fn refuse_own_logins(run: &Run<CassandraRole>, session: &mut Session) -> Step<()> {
    let (name, route) = (run.resource.subject(), &session.route);
    let Some((secret, (login, _))) = route.login.as_ref().filter(|_| session.connection.has_logins) else {
        let message = format!("{} has no logins; set its authenticator to PasswordAuthenticator", route.described);
        return Err(Halt::Stuck("AuthenticationOff", message));
    };
    let refusal =
        |why: String| Err(Halt::Stuck(OWN_LOGIN, format!("spec.name: role {name:?} {why}; delete this resource")));
    if name == login || session.connection.roles_of(login).await?.contains(name) {
        return refusal(format!("is the operator's own login in Secret {secret}, or gives that its rights"));
    }
    for manifest in &route.datacenters {
        let Ok(spec) = &manifest.spec else { continue };
        let names = Names::new(&manifest.metadata, spec, None);
        let users = spec.users.iter().map(|user| user.secret_name.clone());
        let medusa = spec.medusa.as_ref().map(|_| names.medusa_secret());
        let superuser = non_empty(&spec.superuser_secret_name).map_or(names.superuser_secret(), String::from);
        for other in users.chain(medusa).chain([superuser]).filter(|other| other != secret) {
            let found = run.namespace().get::<Secret>(&other).await?;
            if found.as_ref().and_then(credentials).is_some_and(|(user, _)| user == name) {
                return refusal(format!("is set by CassandraDatacenter {} from Secret {other}", names.resource));
            }
        }
    }
    Ok(())
}
