"""Old programs whose recorded output must survive migration."""
