"""The screens that both games have, and the modals that open over them."""
