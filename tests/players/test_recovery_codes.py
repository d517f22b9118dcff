"""Provisional recovery codes."""


def issue_provisional_code(player):
    return player.post("/api/me/recovery-code?provisional=true")


def has_recovery_code(player):
    return player.get("/api/me/account").assert_ok()["account"]["has_recovery_code"]


def test_a_provisional_code_counts_only_after_sign_out_confirms_it(stack, ada):
    second_device = stack.create_guest()
    second_device.post("/api/sign-in", {"code": ada.post("/api/me/device-code").assert_ok()["code"]}).assert_ok()
    replaced, current = (issue_provisional_code(ada).assert_ok()["code"] for _ in range(2))
    assert ada.post("/api/sign-out", {"recovery_code": replaced}).code == "code_replaced"
    assert not has_recovery_code(ada)
    ada.post("/api/sign-out", {"recovery_code": current}).assert_ok()
    assert has_recovery_code(second_device)


def test_signing_in_confirms_a_provisional_code_which_is_then_not_replaced(stack, ada):
    stack.create_guest().post("/api/sign-in", {"code": issue_provisional_code(ada).assert_ok()["code"]}).assert_ok()
    assert has_recovery_code(ada)
    assert issue_provisional_code(ada).code == "has_recovery_code"
