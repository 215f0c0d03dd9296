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
            name='IndexedPhoto',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.CharField(max_length=40)),
                ('revision', models.BigIntegerField()),
                ('image', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='indexings', to='annotation.image')),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='indexed_photos', to='workspace.project')),
            ],
            options={
                'indexes': [models.Index(fields=['project', 'revision'], name='retrieval_i_project_1183c6_idx')],
                'constraints': [models.UniqueConstraint(fields=('image', 'version'), name='one_indexing_per_version')],
            },
        ),
    ]
