from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0009_fair_play"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("void", "Voided a match"),
                    ("restore", "Undid a void"),
                    ("undo_forfeit", "Undid a forfeit"),
                    ("declare", "Declared a result"),
                    ("remove", "Removed a player from a match"),
                    ("pause", "Paused a match"),
                    ("resume", "Resumed a match"),
                    ("give_time", "Gave time"),
                    ("hide", "Hid a chat message"),
                    ("warn", "Warned a player"),
                    ("mute", "Muted a player"),
                    ("unmute", "Lifted a mute"),
                    ("suspend", "Suspended a player"),
                    ("unsuspend", "Lifted a suspension"),
                    ("label_bot", "Labelled an account as a bot"),
                    ("unlabel_bot", "Removed a bot label"),
                    ("void_all", "Voided a player's matches"),
                    ("off_ladder", "Took a player off the ladder"),
                    ("on_ladder", "Put a player back on the ladder"),
                    ("reset_link", "Issued a password reset link"),
                    ("rights", "Changed someone's rights"),
                    ("uphold", "Upheld a report"),
                    ("dismiss", "Dismissed a report"),
                    ("rename_tournament", "Renamed a tournament"),
                    ("stop_tournament", "Stopped a tournament"),
                    ("remove_entrant", "Removed a player from a tournament"),
                    ("undo_organiser", "Undid an act of a tournament’s organiser"),
                    ("resume_tournament", "Resumed a tournament"),
                    ("rename_group", "Renamed a group and erased its note"),
                    ("name_leader", "Named a group’s leader"),
                    ("remove_member", "Removed someone from a group"),
                    ("close_group", "Closed a group"),
                    ("announce", "Posted an announcement"),
                    ("unannounce", "Took an announcement down"),
                    ("invite", "Made a sign-up link"),
                    ("uninvite", "Withdrew a sign-up link"),
                    ("pause_clocks", "Paused all clocks"),
                    ("resume_clocks", "Restarted all clocks"),
                    ("download_backup", "Downloaded a backup"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
    ]
