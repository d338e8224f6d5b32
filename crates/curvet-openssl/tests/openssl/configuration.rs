//! The shipped configuration adds the provider to the system's settings, and takes nothing from them.

use crate::folder::Folder;

/// Gives how many exchanges the provider made, of one that succeeded.
fn exchange(folder: &Folder) -> usize {
    folder.ours("openssl genpkey -algorithm X25519 -out secret.pem");
    folder.ours("openssl pkey -in secret.pem -pubout -out public.pem");
    folder.ours("openssl pkeyutl -derive -inkey secret.pem -peerkey public.pem -out shared");
    folder.derived().len()
}

#[test]
#[ignore = "needs openssl"]
fn a_self_signed_certificate_is_still_an_authority_of_version_3() {
    let folder = Folder::new();
    let text = folder.ours("openssl req -x509 -key key.pem -subj /CN=authority -noout -text");
    assert!(text.contains("Version: 3 ") && text.contains("CA:TRUE"), "{text}");
    assert_eq!(exchange(&folder), 1);
}

#[test]
#[ignore = "needs openssl"]
fn the_systems_providers_and_tls_settings_stay() {
    let folder = Folder::with_system_settings(
        "openssl_conf = openssl_init
        config_diagnostics = 1
        [openssl_init]
        providers = provider_sect
        ssl_conf = ssl_sect
        [provider_sect]
        default = active
        base = active
        [active]
        activate = 1
        [ssl_sect]
        system_default = tls_settings
        [tls_settings]
        Groups = X448",
    );
    let providers = folder.ours("openssl list -providers");
    assert!(["base", "curvet", "default"].iter().all(|name| providers.contains(&format!("  {name}\n"))), "{providers}");
    let (_server, address) = folder.s_server("-tls1_3", true);
    assert_eq!(folder.negotiate(&address, "-groups X25519:X448", false), "X448");
    assert_eq!(folder.derived(), ["X448"]);
}

#[test]
#[ignore = "needs openssl"]
fn the_systems_default_properties_prevail() {
    let with_properties = |properties: &str| {
        let settings = "[openssl_init]\nalg_section = algorithms\n[algorithms]\ndefault_properties";
        exchange(&Folder::with_system_settings(&format!("{settings} = {properties}")))
    };
    assert_eq!(with_properties("provider=default"), 0);
    assert_eq!(with_properties("-fips, ?provider=curvet"), 1);
}

#[test]
#[ignore = "needs openssl"]
fn a_system_without_settings_gets_the_provider_too() {
    assert_eq!(exchange(&Folder::with_system_settings("")), 1);
}
