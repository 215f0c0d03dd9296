import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('annotation', '0001_initial'),
        ('workspace', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('compose', 'Compose a scene'), ('compare', 'Compare two scenes'), ('rate', 'Rate a scene')], max_length=10)),
                ('story', models.TextField()),
                ('methods', models.JSONField(default=list)),
                ('scenes', models.JSONField(default=list)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scene_questions', to='workspace.project')),
            ],
        ),
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40)),
                ('group', models.CharField(max_length=40)),
                ('origin', models.CharField(choices=[('composed', 'Composed'), ('imported', 'Imported'), ('generated', 'Generated')], max_length=10)),
                ('pieces', models.JSONField()),
                ('descriptions', models.JSONField()),
                ('awaits_image', models.BooleanField(default=False)),
                ('image', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='scene', to='annotation.image')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scenes', to='workspace.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'key'), name='one_scene_per_key')],
            },
        ),
        migrations.CreateModel(
            name='SceneTask',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('state', models.CharField(choices=[('free', 'Free'), ('leased', 'Leased'), ('lapsed', 'Lapsed'), ('skipped', 'Skipped'), ('done', 'Done')], default='free', max_length=10)),
                ('swapped', models.BooleanField(default=False)),
                ('given_at', models.DateTimeField(null=True)),
                ('leased_until', models.DateTimeField(null=True)),
                ('answer', models.SmallIntegerField(null=True)),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='scene_tasks', to='workspace.member')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scene_tasks', to='workspace.project')),
                ('question', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tasks', to='scenes.question')),
            ],
            options={
                'indexes': [models.Index(fields=['project', 'state'], name='scenes_scen_project_9b548b_idx')],
                'constraints': [models.UniqueConstraint(fields=('question', 'member'), name='one_answer_per_worker')],
            },
        ),
    ]
