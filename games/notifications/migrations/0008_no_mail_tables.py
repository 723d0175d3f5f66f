from django.db import migrations


class Migration(migrations.Migration):
    # Apart from the last one, as PostgreSQL may refuse to change tables and their rows in one transaction.
    dependencies = [("notifications", "0007_mail_into_the_outbox")]

    operations = [migrations.DeleteModel("Mailbox"), migrations.DeleteModel("MailItem")]
