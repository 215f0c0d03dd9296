import annotation.money
import django.core.validators
import django.db.models.deletion
import workspace.fields
import workspace.models.projects
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('workspace', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='AuditEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(max_length=30)),
                ('subject', models.TextField(blank=True)),
                ('note', models.TextField(blank=True)),
                ('at', models.DateTimeField(auto_now_add=True)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='workspace.member')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audit_log', to='workspace.project')),
                ('worker', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='decisions', to='workspace.member')),
            ],
        ),
        migrations.CreateModel(
            name='ConsentText',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('written_at', models.DateTimeField(auto_now_add=True)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='consent_texts', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Consent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('given_at', models.DateTimeField(auto_now_add=True)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='consents', to='workspace.member')),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='consents', to='annotation.consenttext')),
            ],
        ),
        migrations.CreateModel(
            name='Crowd',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('consent_version', models.PositiveIntegerField(default=0)),
                ('has_qualification', models.BooleanField(default=False)),
                ('pass_mark', models.FloatField(default=0.6)),
                ('gold_share', models.FloatField(default=0.05)),
                ('currency', models.CharField(default='USD', max_length=3)),
                ('rates', models.JSONField(default=dict)),
                ('minimum_hourly', annotation.money.MoneyField(null=True)),
                ('budget', annotation.money.MoneyField(null=True)),
                ('spent', annotation.money.MoneyField(default=0)),
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='crowd', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='DeletedImage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('image_id', models.BigIntegerField()),
                ('revision', models.BigIntegerField()),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deleted_images', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=20)),
                ('reference', models.CharField(max_length=64)),
                ('amount', annotation.money.MoneyField()),
                ('active_seconds', models.FloatField(default=0)),
                ('at', models.DateTimeField()),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ledger', to='workspace.member')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ledger', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='ExportFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format', models.CharField(max_length=20)),
                ('sha256', models.CharField(max_length=64)),
                ('size', models.BigIntegerField()),
                ('left_out', models.JSONField()),
                ('release', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='exports', to='workspace.release')),
            ],
        ),
        migrations.CreateModel(
            name='Image',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=500)),
                ('digest', models.CharField(blank=True, max_length=64)),
                ('suffix', models.CharField(blank=True, max_length=3)),
                ('width', models.PositiveIntegerField(null=True)),
                ('height', models.PositiveIntegerField(null=True)),
                ('size_assumed', models.BooleanField(default=False)),
                ('orientation', models.PositiveSmallIntegerField(default=1)),
                ('split', models.CharField(max_length=5)),
                ('standing', models.CharField(choices=[('accepted', 'Accepted'), ('reported', 'Reported'), ('rejected', 'Rejected')], default='accepted', max_length=10)),
                ('graph', workspace.fields.GraphField(editable=False, null=True)),
                ('revision', models.BigIntegerField(default=0)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='images', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Sentence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('standing', models.CharField(choices=[('accepted', 'Accepted'), ('reported', 'Reported'), ('rejected', 'Rejected')], default='accepted', max_length=10)),
                ('graph', workspace.fields.GraphField(editable=False, null=True)),
                ('region', models.JSONField(null=True)),
                ('parse', workspace.fields.GraphField(editable=False, null=True)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sentences', to='workspace.member')),
                ('image', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sentences', to='annotation.image')),
            ],
        ),
        migrations.CreateModel(
            name='Gold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('use', models.CharField(choices=[('check', 'Mixed in'), ('easy', 'Too easy'), ('disputed', 'Disputed'), ('qualify', 'Qualification')], default='check', max_length=10)),
                ('shuffle', models.BigIntegerField()),
                ('explanation', models.TextField(blank=True)),
                ('objections', models.IntegerField(default=0)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='gold', to='workspace.project')),
                ('image', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='gold', to='annotation.image')),
                ('sentence', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='gold', to='annotation.sentence')),
            ],
        ),
        migrations.CreateModel(
            name='Consensus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('status', models.CharField(choices=[('settled', 'Settled'), ('doubtful', 'Doubtful'), ('fixed', 'Fixed')], max_length=10)),
                ('on_objects', models.FloatField(null=True)),
                ('on_boxes', models.FloatField(null=True)),
                ('on_attributes', models.FloatField(null=True)),
                ('on_relations', models.FloatField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='consensuses', to='workspace.project')),
                ('sentence', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='consensus', to='annotation.sentence')),
            ],
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('describe', 'Describe'), ('ground', 'Ground')], max_length=10)),
                ('state', models.CharField(choices=[('open', 'Open'), ('lapsed', 'Lapsed'), ('submitted', 'Submitted'), ('surplus', 'Surplus'), ('skipped', 'Skipped'), ('reported', 'Reported'), ('returned', 'Returned'), ('scored', 'Scored'), ('rejected', 'Rejected'), ('aside', 'Set aside')], default='open', max_length=10)),
                ('suggestion', workspace.fields.GraphField(editable=False, null=True)),
                ('draft', models.TextField(blank=True)),
                ('text', models.TextField(blank=True)),
                ('graph', workspace.fields.GraphField(editable=False, null=True)),
                ('given_at', models.DateTimeField()),
                ('finished_at', models.DateTimeField(null=True)),
                ('purpose', models.CharField(choices=[('work', 'Work'), ('check', 'Check'), ('qualify', 'Qualify'), ('fix', 'Fix')], default='work', max_length=10)),
                ('pay', annotation.money.MoneyField(default=0)),
                ('active_seconds', models.FloatField(null=True)),
                ('refusals', models.PositiveIntegerField(default=0)),
                ('flags', models.CharField(blank=True, max_length=30)),
                ('score', models.FloatField(null=True)),
                ('doubt', models.FloatField(null=True)),
                ('verdict', models.CharField(blank=True, max_length=10)),
                ('member', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='workspace.member')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='assignments', to='workspace.project')),
                ('image', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='assignments', to='annotation.image')),
                ('sentence', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='assignments', to='annotation.sentence')),
            ],
        ),
        migrations.CreateModel(
            name='Slot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('describe', 'Describe'), ('ground', 'Ground')], max_length=10)),
                ('rank', models.PositiveSmallIntegerField()),
                ('leased_until', models.DateTimeField(null=True)),
                ('assignment', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='slot', to='annotation.assignment')),
                ('image', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='slots', to='annotation.image')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='slots', to='workspace.project')),
                ('sentence', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='slots', to='annotation.sentence')),
            ],
        ),
        migrations.CreateModel(
            name='Study',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(default=workspace.models.projects.new_code, max_length=32, unique=True)),
                ('marketplace', models.CharField(default='prolific', max_length=40)),
                ('id_parameter', models.CharField(default='PROLIFIC_PID', max_length=40)),
                ('tasks', models.PositiveIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10000)])),
                ('completion_code', models.CharField(blank=True, max_length=100)),
                ('screenout_code', models.CharField(blank=True, max_length=100)),
                ('completion_url', models.URLField(blank=True, max_length=500)),
                ('screenout_url', models.URLField(blank=True, max_length=500)),
                ('study_id', models.CharField(blank=True, max_length=64)),
                ('api_token', models.CharField(blank=True, max_length=200)),
                ('signed', models.BooleanField(default=False)),
                ('open', models.BooleanField(default=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='studies', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Payout',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('paid_at', models.DateTimeField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='payouts', to='workspace.project')),
                ('study', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='payouts', to='annotation.study')),
            ],
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('marketplace', models.CharField(max_length=40)),
                ('external_id', models.CharField(max_length=100)),
                ('verified', models.BooleanField(default=False)),
                ('member', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='participant', to='workspace.member')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='workspace.project')),
                ('study', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='annotation.study')),
            ],
        ),
        migrations.CreateModel(
            name='UploadedFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('upload', models.UUIDField()),
                ('name', models.CharField(max_length=500)),
                ('size', models.BigIntegerField()),
                ('file_key', models.CharField(max_length=200)),
                ('created_at', models.DateTimeField(auto_now=True)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='uploaded_files', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Visit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('session_id', models.CharField(blank=True, max_length=100)),
                ('started_at', models.DateTimeField(auto_now_add=True)),
                ('tasks_left', models.PositiveIntegerField(null=True)),
                ('participant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='visits', to='annotation.participant')),
                ('study', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='visits', to='annotation.study')),
            ],
        ),
        migrations.CreateModel(
            name='Worker',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stop', models.CharField(blank=True, choices=[('paused', 'Paused'), ('screened', 'Did not qualify'), ('declined', 'Did not consent')], max_length=10)),
                ('explanation', models.TextField(blank=True)),
                ('consent_version', models.PositiveIntegerField(default=0)),
                ('qualified', models.BooleanField(default=False)),
                ('earned', annotation.money.MoneyField(default=0)),
                ('tasks', models.PositiveIntegerField(default=0)),
                ('quota', models.PositiveIntegerField(null=True)),
                ('groundings', models.PositiveIntegerField(default=0)),
                ('next_check', models.PositiveIntegerField(default=0)),
                ('checks', models.PositiveIntegerField(default=0)),
                ('reliability', models.FloatField(default=0.5)),
                ('suspicion', models.FloatField(default=0.0)),
                ('member', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='worker', to='workspace.member')),
            ],
        ),
        migrations.CreateModel(
            name='Alias',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('object', 'Object'), ('attribute', 'Attribute'), ('relation', 'Relation')], max_length=10)),
                ('label', models.TextField()),
                ('target', models.TextField()),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='aliases', to='workspace.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'kind', 'label'), name='one_alias_per_label')],
            },
        ),
        migrations.AddConstraint(
            model_name='consenttext',
            constraint=models.UniqueConstraint(fields=('project', 'version'), name='one_text_per_version'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('member', 'kind', 'reference'), name='entered_once'),
        ),
        migrations.AddConstraint(
            model_name='exportfile',
            constraint=models.UniqueConstraint(fields=('release', 'format'), name='one_export_per_format'),
        ),
        migrations.AddIndex(
            model_name='image',
            index=models.Index(fields=['project', 'revision'], name='annotation__project_83792d_idx'),
        ),
        migrations.AddConstraint(
            model_name='image',
            constraint=models.UniqueConstraint(fields=('project', 'name'), name='one_image_per_name'),
        ),
        migrations.AddConstraint(
            model_name='image',
            constraint=models.UniqueConstraint(condition=models.Q(('digest', ''), _negated=True), fields=('project', 'digest'), name='one_image_per_photo'),
        ),
        migrations.AddIndex(
            model_name='sentence',
            index=models.Index(condition=models.Q(('graph', None), ('parse', None)), fields=['id'], name='sentences_to_parse'),
        ),
        migrations.AddIndex(
            model_name='gold',
            index=models.Index(fields=['project', 'use', 'shuffle'], name='annotation__project_5b0a67_idx'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['member', 'state', 'id'], name='annotation__member__fc4f92_idx'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['image', 'member'], name='annotation__image_i_b4d2b7_idx'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['project', 'finished_at'], name='annotation__project_eba770_idx'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(condition=models.Q(('doubt__isnull', False)), fields=['project', '-doubt', 'id'], name='review_queue'),
        ),
        migrations.AddIndex(
            model_name='slot',
            index=models.Index(fields=['project', 'kind', 'rank', 'id'], name='annotation__project_bd9e14_idx'),
        ),
        migrations.AddConstraint(
            model_name='participant',
            constraint=models.UniqueConstraint(fields=('project', 'marketplace', 'external_id'), name='one_worker_per_id'),
        ),
        migrations.AddConstraint(
            model_name='uploadedfile',
            constraint=models.UniqueConstraint(fields=('project', 'upload', 'name'), name='one_file_per_upload_name'),
        ),
    ]
