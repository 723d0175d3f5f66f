from django.urls import include, path

from .views import adding, child, login, one_device

of_a_child = [
    path("", child.child_page, name="child"),
    path("card/", child.replace_card, name="child_card"),
    path("groups/", child.put_in_group, name="child_groups"),
    path("groups/<int:other_id>/leave/", child.take_out_of_group, name="child_leave_group"),
    path("download/", child.download, name="child_download"),
    path("hand-over/", child.hand_over_link, name="child_hand_over"),
    path("delete/", child.delete, name="child_delete"),
]
of_a_group = [
    path("children/", adding.table, name="children"),
    path("children/add/", adding.add, name="children_add"),
    path("children/cards/", adding.replace_all_cards, name="children_cards"),
    path("care/", adding.put_in_care, name="put_in_care"),
    path("one-device/", one_device.one_device, name="group_one_device"),
]

urlpatterns = [
    path("card/", login.code, name="card_code"),
    path("card/switch/", login.switch, name="switch_player"),
    path("card/<slug:token>/", login.card, name="card"),
    path("hand-over/<str:token>/", login.hand_over, name="hand_over"),
    path("groups/<int:group_id>/", include(of_a_group)),
    path("groups/<int:group_id>/children/<int:user_id>/", include(of_a_child)),
]
