from django.urls import path

from workspace.endpoints import jobs as job_api
from workspace.endpoints import people as people_api
from workspace.views import accounts, home, jobs, oidc, people, reference

urlpatterns = [
    path("", home.home, name="home"),
    path("projects/new/", home.new_project, name="new-project"),
    path("setup/<str:code>/", accounts.setup, name="setup"),
    path("login/", accounts.login, name="login"),
    path("login/sso/", oidc.start, name="oidc-start"),
    path("login/sso/finish/", oidc.finish, name="oidc-finish"),
    path("logout/", accounts.logout, name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("resume/<str:code>/", accounts.resume, name="resume"),
    path("join/<slug:code>/", people.join, name="join"),
    path("p/<slug:slug>/people/", people.people, name="people"),
    path("p/<slug:slug>/people/<int:member_id>/", people.change_member, name="change-member"),
    path("p/<slug:slug>/invites/<int:invite_id>/revoke/", people.revoke_invite, name="revoke-invite"),
    path("p/<slug:slug>/jobs/<int:job_id>/", jobs.job, name="job"),
    path("api/", reference.reference, name="api-reference"),
    path("api/v1/schema", reference.schema, name="api-schema"),
    path("api/v1/projects/<slug:slug>/invites", people_api.Invites.as_view(), name="api-invites"),
    path(
        "api/v1/projects/<slug:slug>/invites/<int:invite_id>",
        people_api.OneInvite.as_view(),
        name="api-invite",
    ),
    path("api/v1/projects/<slug:slug>/members", people_api.Members.as_view(), name="api-members"),
    path(
        "api/v1/projects/<slug:slug>/members/<int:member_id>",
        people_api.OneMember.as_view(),
        name="api-member",
    ),
    path("api/v1/projects/<slug:slug>/jobs", job_api.Jobs.as_view(), name="api-jobs"),
    path("api/v1/projects/<slug:slug>/jobs/<int:job_id>", job_api.OneJob.as_view(), name="api-job"),
]
