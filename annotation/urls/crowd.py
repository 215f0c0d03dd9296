from django.urls import path

from annotation.endpoints import crowd as crowd_api
from annotation.endpoints import review as review_api
from annotation.endpoints import workers as workers_api
from annotation.views import crowd, review, standing

_PAGE, _API = "p/<slug:slug>", "api/v1/projects/<slug:slug>"
_WORKER, _PAYOUT = "workers/<int:member_id>", "payouts/<int:payout_id>"

urlpatterns = [
    path("study/<str:code>/", standing.enter_study, name="study-entry"),
    path(f"{_PAGE}/work/standing/", standing.standing, name="standing"),
    path(f"{_PAGE}/review/", review.queue, name="review"),
    path(f"{_PAGE}/review/gold/", review.gold_tasks, name="gold"),
    path(f"{_PAGE}/review/gold/retire/", review.retire_all_gold, name="retire-gold"),
    path(f"{_PAGE}/review/gold/<int:gold_id>/", review.change_gold_task, name="change-gold"),
    path(f"{_PAGE}/review/{_WORKER}/", review.worker, name="worker"),
    path(f"{_PAGE}/review/{_WORKER}/pay/", review.adjust_worker_pay, name="adjust-pay"),
    path(f"{_PAGE}/review/{_WORKER}/erase/", review.erase_worker, name="erase-worker"),
    path(f"{_PAGE}/images/<int:image_id>/merge/", review.merge, name="merge"),
    path(f"{_PAGE}/crowd/", crowd.overview, name="crowd"),
    path(f"{_PAGE}/crowd/terms/", crowd.terms, name="terms"),
    path(f"{_PAGE}/crowd/studies/", crowd.studies, name="studies"),
    path(f"{_PAGE}/crowd/studies/new/", crowd.study, name="new-study"),
    path(f"{_PAGE}/crowd/studies/<int:study_id>/", crowd.study, name="study"),
    path(f"{_PAGE}/crowd/bonuses/", crowd.bonuses, name="bonuses"),
    path(f"{_PAGE}/crowd/bonuses/<int:payout_id>/paid/", crowd.mark_paid, name="mark-paid"),
    path(f"{_PAGE}/crowd/audit/", crowd.audit_log, name="audit"),
    path(f"{_API}/me", workers_api.Me.as_view(), name="api-me"),
    path(f"{_API}/consent", workers_api.GiveConsent.as_view(), name="api-consent"),
    path(f"{_API}/workers", workers_api.Workers.as_view(), name="api-workers"),
    path(f"{_API}/{_WORKER}/decisions", workers_api.DecideOnWorker.as_view(), name="api-worker-decisions"),
    path(f"{_API}/{_WORKER}/adjustments", workers_api.AdjustPay.as_view(), name="api-adjustments"),
    path(f"{_API}/{_WORKER}/personal-data", workers_api.PersonalData.as_view(), name="api-personal-data"),
    path(f"{_API}/review", review_api.Queue.as_view(), name="api-review"),
    path(f"{_API}/review/<int:assignment_id>", review_api.Decide.as_view(), name="api-decide"),
    path(f"{_API}/gold", review_api.GoldTasks.as_view(), name="api-gold"),
    path(f"{_API}/gold/<int:gold_id>", review_api.GoldTask.as_view(), name="api-gold-task"),
    path(f"{_API}/images/<int:image_id>/merge", review_api.Merge.as_view(), name="api-merge"),
    path(f"{_API}/audit", review_api.AuditLog.as_view(), name="api-audit"),
    path(f"{_API}/terms", crowd_api.CrowdTerms.as_view(), name="api-terms"),
    path(f"{_API}/dashboard", crowd_api.CrowdDashboard.as_view(), name="api-dashboard"),
    path(f"{_API}/studies", crowd_api.Studies.as_view(), name="api-studies"),
    path(f"{_API}/studies/<int:study_id>", crowd_api.OneStudy.as_view(), name="api-study"),
    path(f"{_API}/ledger", crowd_api.Ledger.as_view(), name="api-ledger"),
    path(f"{_API}/payouts", crowd_api.Payouts.as_view(), name="api-payouts"),
    path(f"{_API}/{_PAYOUT}/file", crowd_api.BonusFile.as_view(), name="api-bonus-file"),
    path(f"{_API}/{_PAYOUT}/paid", crowd_api.MarkPaid.as_view(), name="api-mark-paid"),
]
