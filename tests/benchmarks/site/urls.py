from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from config import urls

urlpatterns = [
    *urls.urlpatterns,
    path("empty/", login_required(lambda request: render(request, "base.html"))),
    path("bare/", login_required(lambda request: HttpResponse())),
]
