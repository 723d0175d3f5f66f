// Takes the QR code off the page when its link stops working.
(() => {
  const link = document.getElementById("device-link");
  if (!link) return;
  setTimeout(() => {
    link.hidden = true;
    document.getElementById("device-link-over").hidden = false;
  }, link.dataset.seconds * 1000);
})();
