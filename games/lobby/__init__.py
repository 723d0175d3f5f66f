"""The pages for finding a match: home, lobby, tables, challenges, invitations and rematches."""
